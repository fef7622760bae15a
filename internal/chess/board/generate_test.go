package board

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/notnil/chess"
)

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func mustParse(tb testing.TB, fen string) Position {
	tb.Helper()
	p, err := ParseFEN(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// perftCases are published counts, from the Chess Programming Wiki and Martin Sedlak's suite.
var perftCases = []struct {
	name, fen string
	depth     int
	want      int64
}{
	{"start", StartFEN, 5, 4865609},
	{"Kiwipete", kiwipete, 4, 4085603},
	{"en passant and pins", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11030083},
	{"promotions", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15833292},
	{"promotion by capture", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487},
	{"middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3894594},
	{"illegal en passant", "3k4/3p4/8/K1P4r/8/8/8/8 b - - 0 1", 6, 1134888},
	{"en passant gives check", "8/8/1k6/2b5/2pP4/8/5K2/8 b - d3 0 1", 6, 1440467},
	{"castling gives check", "5k2/8/8/8/8/8/8/4K2R w K - 0 1", 6, 661072},
	{"Chess960 1", "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 5, 8146062},
	{"Chess960 2", "2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 5, 16253601},
	{"Chess960 3", "b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 5, 6417013},
}

func TestPerft(t *testing.T) {
	for _, c := range perftCases {
		p := mustParse(t, c.fen)
		if got := p.Perft(c.depth); got != c.want {
			t.Errorf("%s: perft(%d) = %d, want %d", c.name, c.depth, got, c.want)
		}
	}
}

// randomGames calls visit for each position of seeded random games, with the move played from it.
func randomGames(games int, start func(*rand.Rand) Position, visit func(p *Position, m Move)) {
	const longest = 160
	random := rand.New(rand.NewPCG(1, 1))
	var list MoveList
	for range games {
		p := start(random)
		for range longest {
			if p.LegalMoves(&list); list.Len() == 0 {
				break
			}
			m := list.Moves()[random.IntN(list.Len())]
			visit(&p, m)
			p.Play(m)
		}
	}
}

// anyStart picks a Chess960 start, or one of the perft positions with their many special moves.
func anyStart(random *rand.Rand) Position {
	p, _ := Start960(random.IntN(Starts960))
	if random.IntN(2) == 0 {
		p, _ = ParseFEN(perftCases[random.IntN(len(perftCases))].fen)
	}
	return p
}

func sortedMoves(p *Position) []Move {
	var list MoveList
	p.LegalMoves(&list)
	return slices.Sorted(slices.Values(list.Moves()))
}

func TestMovesAndSANAgreeWithAnotherLibrary(t *testing.T) {
	standardStart := func(random *rand.Rand) Position { return mustParse(t, perftCases[random.IntN(5)].fen) }
	randomGames(15, standardStart, func(p *Position, _ Move) {
		var theirs chess.Position
		if err := theirs.UnmarshalText([]byte(p.FEN())); err != nil {
			t.Fatal(err)
		}
		want, got := map[string]string{}, map[string]string{}
		for _, m := range theirs.ValidMoves() {
			want[m.String()] = chess.AlgebraicNotation{}.Encode(&theirs, m)
		}
		for _, m := range sortedMoves(p) {
			got[m.UCI(false)] = p.SAN(m)
		}
		if !maps.Equal(got, want) {
			t.Fatalf("%s:\n got %v\nwant %v", p.FEN(), got, want)
		}
	})
}

func TestNoisyAndQuietSplitTheLegalMoves(t *testing.T) {
	randomGames(100, anyStart, func(p *Position, _ Move) {
		var list MoveList
		p.AppendNoisy(&list)
		noisy := list.Len()
		p.AppendQuiet(&list)
		for i, m := range list.Moves() {
			if p.IsNoisy(m) != (i < noisy) || p.IsNoisy(m) != (p.IsCapture(m) || m.IsPromotion()) {
				t.Fatalf("%s: %v is in the wrong list", p.FEN(), m)
			}
		}
		if got, want := slices.Sorted(slices.Values(list.Moves())), sortedMoves(p); !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", p.FEN(), got, want)
		}
	})
}

func TestIsLegalAcceptsExactlyTheGeneratedMoves(t *testing.T) {
	randomGames(12, anyStart, func(p *Position, _ Move) {
		var accepted []Move
		for bits := range 1 << 16 {
			if p.IsLegal(Move(bits)) {
				accepted = append(accepted, Move(bits))
			}
		}
		if want := sortedMoves(p); !slices.Equal(accepted, want) {
			t.Fatalf("%s: got %v, want %v", p.FEN(), accepted, want)
		}
	})
}

func TestPlayKeepsKeysChecksAndPinsAsIfReadAfresh(t *testing.T) {
	randomGames(100, anyStart, func(p *Position, m Move) {
		if next := p.After(m); next != mustParse(t, next.FEN()) {
			t.Fatalf("%s: %v leaves a stale position", p.FEN(), m)
		}
		if passed := *p; !p.InCheck() {
			if passed.PlayNull(); passed != mustParse(t, passed.FEN()) || passed.SideToMove() == p.SideToMove() {
				t.Fatalf("%s: a null move leaves a stale position", p.FEN())
			}
		}
	})
}

func TestMovingAllocatesNothing(t *testing.T) {
	p := mustParse(t, kiwipete)
	allocations := testing.AllocsPerRun(10, func() {
		p.Perft(2)
		if m, err := p.ParseUCI("e1g1"); err != nil || m.UCI(true) != "e1h1" {
			t.Fatal(m, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}
