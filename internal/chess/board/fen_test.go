package board

import (
	"strings"
	"testing"
)

var fenCases = []struct {
	name, fen, want string
	chess960        bool
}{
	{"the start", StartFEN, StartFEN, false},
	{"no counters", " 4k3/8/8/8/8/8/8/4K3  b - - ", "4k3/8/8/8/8/8/8/4K3 b - - 0 1", false},
	{"move zero", "4k3/8/8/8/8/8/8/4K3 w - - 7 0", "4k3/8/8/8/8/8/8/4K3 w - - 7 1", false},
	{"usual rooks by file", "r3k2r/8/8/8/8/8/8/R3K2R w AHah - 0 1", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", false},
	{"X-FEN's outer rook", "4k3/8/8/8/8/8/8/RR2K1RR w KQ - 0 1", "4k3/8/8/8/8/8/8/RR2K1RR w KQ - 0 1", false},
	{"X-FEN's inner rook", "4k3/8/8/8/8/8/8/RR2K1RR w KB - 0 1", "4k3/8/8/8/8/8/8/RR2K1RR w HB - 0 1", true},
	{"a king off its file", "r4k1r/8/8/8/8/8/8/4K3 w kq - 0 1", "r4k1r/8/8/8/8/8/8/4K3 w ha - 0 1", true},
	{"rights without rooks", "4k2r/8/8/8/8/8/4K3/R7 w KQkq - 0 1", "4k2r/8/8/8/8/8/4K3/R7 w k - 0 1", false},
	{"en passant", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", false},
	{"en passant with no taker", "4k3/8/8/3p4/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3p4/8/8/8/4K3 w - - 0 2", false},
	{"en passant with no victim", "4k3/8/8/4P3/8/8/8/4K3 w - d6 0 2", "4k3/8/8/4P3/8/8/8/4K3 w - - 0 2", false},
	{"en passant into check", "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2", "4k3/8/8/K2pP2r/8/8/8/8 w - - 0 2", false},
}

func TestFEN(t *testing.T) {
	for _, c := range fenCases {
		if p := mustParse(t, c.fen); p.FEN() != c.want || p.IsChess960() != c.chess960 {
			t.Errorf("%s: got %s (Chess960 %v), want %s (%v)", c.name, p.FEN(), p.IsChess960(), c.want, c.chess960)
		}
	}
}

var fenErrors = map[string]string{
	"":                                            "4 to 6 fields, not 0",
	"4k3/8/8/8/8/8/4K3 w - -":                     "8 ranks, not 7",
	"4k3/8/8/8/8/8/8/4K4 w - -":                   "rank 1 needs 8 squares, not 9",
	"4k3/8/8/8/8/8/8/4K2♜ w - -":                  "'♜' on rank 1 is not a piece",
	"4k3/8/8/8/8/8/8/4K3 white - -":               "the side to move is w or b",
	"8/8/8/8/8/8/8/4K3 w - -":                     "Black has no king",
	"4k3/8/8/8/8/8/8/K3K3 w - -":                  "White has 2 kings",
	"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -":           "White has 9 pawns",
	"4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3 w - -":     "White has 17 pieces",
	"P3k3/8/8/8/8/8/8/4K3 w - -":                  "the pawn on a8 stands on a back rank",
	"4k3/8/8/8/8/8/4R3/4K3 w - -":                 "Black is in check but not to move",
	"8/8/8/8/8/8/4k3/4K3 w - -":                   "Black is in check but not to move",
	"4k3/8/8/8/8/8/4r3/r3K2r w - -":               "check from 3 pieces",
	"4k3/8/8/8/8/8/8/4K3 w X -":                   "castling rights are",
	"4k3/8/8/8/8/8/8/4K1RR w GH -":                "two castling rights on one side",
	"4k3/8/8/8/8/8/8/4K3 w - e9":                  "the en passant square",
	"4k3/8/8/8/8/8/8/4K3 w - - -1 1":              "the halfmove clock",
	"4k3/8/8/8/8/8/8/4K3 w - - 0 999999999999999": "the move number",
}

func TestFENErrorsNameTheCause(t *testing.T) {
	for fen, want := range fenErrors {
		if _, err := ParseFEN(fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", fen, err, want)
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	for _, c := range fenCases {
		f.Add(c.fen, "O-O")
	}
	for _, c := range perftCases {
		f.Add(c.fen, "dxc8=Q+")
	}
	f.Fuzz(func(t *testing.T, fen, move string) {
		p, err := ParseFEN(fen)
		if err != nil {
			return
		}
		if again := mustParse(t, p.FEN()); again != p {
			t.Fatalf("%q is read back as %q", p.FEN(), again.FEN())
		}
		for _, m := range sortedMoves(&p) {
			if next := p.After(m); !p.IsLegal(m) || next.validate() != nil {
				t.Fatalf("%v leads to the impossible %s", m, next.FEN())
			} else if p.Reachable() == nil && next.Reachable() != nil {
				t.Fatalf("%v in %s: %v", m, fen, next.Reachable())
			}
			if back, err := p.ParseSAN(p.SAN(m)); back != m {
				t.Fatalf("%s in %s is read back as %v, %v", p.SAN(m), fen, back, err)
			}
		}
		if m, err := p.ParseSAN(move); err == nil && !p.IsLegal(m) {
			t.Fatalf("%q is read as the illegal %v", move, m)
		}
	})
}

func TestStart960(t *testing.T) {
	known := map[int]string{0: "bbqnnrkr", 1: "bqnbnrkr", 96: "bbqnrnkr", 518: "rnbqkbnr", 959: "rkrnnqbb"}
	seen := map[uint64]bool{}
	for number := range Starts960 {
		p, err := Start960(number)
		if err != nil || p.castlers.Count() != 4 || !strings.HasPrefix(p.FEN(), known[number]) {
			t.Fatalf("number %d: %s, %v", number, p.FEN(), err)
		}
		seen[p.Key()] = true
	}
	if len(seen) != Starts960 {
		t.Errorf("%d distinct positions", len(seen))
	}
	if _, err := Start960(Starts960); err == nil {
		t.Error("a number past the last is accepted")
	}
}

func TestKQkqMeansChess960OnlyWhereThatIsKnown(t *testing.T) {
	for _, c := range []struct {
		fen      string
		chess960 bool
		want     string
	}{
		{"3k4/5ppp/8/8/8/8/1r3PPP/R5K1 w KQkq -", false, "-"},
		{"3k4/5ppp/8/8/8/8/1r3PPP/R5K1 w KQkq -", true, "A"},
		{"r3kr2/8/8/8/8/8/8/1R2K2R w KQkq -", false, "Kq"},
		{"r3kr2/8/8/8/8/8/8/1R2K2R w KQfq -", false, "HBfa"},
		{"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -", false, "HFhf"},
		{"bbqnnrrk/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRRK w KQkq -", false, "-"},
	} {
		pos, err := ParseSetup(c.fen, c.chess960)
		if err != nil || strings.Fields(pos.FEN())[2] != c.want {
			t.Errorf("%s, Chess960 %v: got %s, %v; want the rights %s", c.fen, c.chess960, pos.FEN(), err, c.want)
		}
	}
}
