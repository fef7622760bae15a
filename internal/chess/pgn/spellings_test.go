package pgn_test

import (
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/pgn"
)

// italian leaves White ready to castle.
const italian = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 "

// readOne reads a text that holds one good game.
func readOne(t *testing.T, text string) *pgn.Game {
	t.Helper()
	games, err := readAll(text)
	if err != nil || len(games) != 1 {
		t.Fatalf("%q: got %d games and %v", text, len(games), err)
	}
	return games[0]
}

// checkEndings reads each key after opening, and expects it to be written as its value.
func checkEndings(t *testing.T, opening string, endings map[string]string) {
	t.Helper()
	for text, want := range endings {
		if got := export(t, readOne(t, opening+text)); !strings.HasSuffix(got, want+" *") {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestEnPassantHoweverItIsMarked(t *testing.T) {
	for _, mark := range []string{"ep", "e.p.", "e.p", "ep.", "EP", "E.P.", "(ep)", "(e.p.)", " e. p.", " en passant"} {
		checkEndings(t, "1. e4 a6 2. e5 f5 3. ", map[string]string{
			"exf6" + mark + " Nxf6":   "3. exf6 Nxf6",
			"exf6 " + mark + " Nxf6":  "3. exf6 Nxf6",
			"exf6" + mark + "!? Nxf6": "3. exf6 $5 Nxf6",
			"e5f6+" + mark + " Nxf6":  "3. exf6 Nxf6",
		})
	}
}

func TestSigns(t *testing.T) {
	checkEndings(t, "1. e4 ", map[string]string{
		"e5?± 2. Nf3":            "e5 $2 $16 2. Nf3",
		"e5+- 2. d4−+ d5+/= ":    "e5 $18 2. d4 $19 d5 $14",
		"e5 !?⩲↑ 2. d4=∞":        "e5 $5 $14 $36 2. d4 $44",
		"e5‼N 2. Nf3 N Nc6□":     "e5 $3 $146 2. Nf3 $146 Nc6 $7",
		"e5 (⌓1...c5) (1...∆c6)": "e5 (1... c5 $142) (1... c6 $140)",
		"e5 ($142 1... c5)":      "e5 (1... c5 $142)",
		"--= 2. d4":              "-- $10 2. d4",
		"e5, 2. Nf3, Nc6.":       "e5 2. Nf3 Nc6",
		"d5 2. ed5:! ♛\ufe0ed5":  "d5 2. exd5 $1 Qxd5",
		"f5 2. Qh5 + g6":         "2. Qh5+ g6",
		"f5 2. Qh5†":             "2. Qh5+",
		"f5 2. Qh5+=":            "2. Qh5+ $10",
		"e5 2. Qh5+=":            "2. Qh5 $14",
		"f5 2. Qh5+-":            "2. Qh5+ $18",
		"f5 2. Qh5++-":           "2. Qh5+ $18",
		"f5 2. Qh5+/-":           "2. Qh5+ $16",
		"f5 2. Qh5!+":            "2. Qh5+ $1",
	})
}

func TestPromotionIsNoSign(t *testing.T) {
	checkEndings(t, `[FEN "8/4P3/k7/8/8/8/8/3RK3 w – – 0 1"] `, map[string]string{
		"e8N": "e8=N", "e8=NN": "e8=N $146", "e8(Q)!": "e8=Q $1", "e8/R=": "e8=R $10", "e7e8b": "e8=B", "Rd8N": "Rd8 $146",
	})
}

func TestCommentsWithinComments(t *testing.T) {
	checkEndings(t, "1. e4 ", map[string]string{
		"{or 1... c5 {+0.30/20} } e5":       "e4 {or 1... c5 (+0.30/20)} 1... e5",
		"{a {b} 1-0 ; {c {d}}} e5 {e}":      "e4 {a (b) 1-0 ; (c (d))} 1... e5 {e}",
		"{a :-{ b} e5 {c} 2. d4":            "e4 {a :-( b} 1... e5 {c} 2. d4",
		"{[%eval 0.2]} {Good.} ; Really.\n": "e4 {[%eval 0.2] Good. Really.}",
	})
	if games, err := readAll("1. e4 {a {b} e5 *\n[Site \"}\"]\n1. d4 *"); err != nil || len(games) != 2 {
		t.Errorf("a brace in the next game: got %d games and %v", len(games), err)
	}
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		tag, ending string
		plies       int
		want        pgn.Result
	}{
		{"0-0", "0-0", 6, pgn.DoubleForfeit},
		{"0–0", "0–0 {neither came}", 6, pgn.DoubleForfeit},
		{"0-0", "4. d3 0-0", 7, pgn.DoubleForfeit},
		{"0-0", "4. 0-0", 7, pgn.DoubleForfeit},
		{"0-0", "4. 0-0 0-0 0-0", 8, pgn.DoubleForfeit},
		{"0-0", "4. d3 0-0 *", 8, pgn.DoubleForfeit},
		{"0-0", "O-O", 7, pgn.DoubleForfeit},
		{"1-0", "0-0", 7, pgn.WhiteWins},
		{"", "4. d3 0-0", 8, pgn.Unfinished},
		{"+/-", "+/-", 6, pgn.WhiteWins},
		{"-:+", "-:+", 6, pgn.BlackWins},
		{"½-0", "½-0", 6, pgn.WhiteDrawsAlone},
		{"0.5 - 0.5", "", 6, pgn.Draw},
		{"", "0.5-0.5", 6, pgn.Draw},
		{"", "1/2 - 1/2", 6, pgn.Draw},
		{"", "1 - 0", 6, pgn.WhiteWins},
		{"?", "0:1", 6, pgn.BlackWins},
	} {
		game := readOne(t, `[Result "`+c.tag+"\"]\n"+italian+c.ending)
		for _, game := range []*pgn.Game{game, readOne(t, write(t, game))} {
			if len(game.Moves) != c.plies || game.Result != c.want || len(game.Moves[5].NAGs) > 0 {
				t.Errorf("%q and %q: got %s with %s, want %d plies and %s", c.tag, c.ending, export(t, game), game.Result, c.plies, c.want)
			}
		}
	}
}

func TestVariants(t *testing.T) {
	for name, chess960 := range map[string]bool{
		"fischerandom": true, "Fischer Random": true, "Fischer-Random Chess": true, "Chess960": true, "chess 960": true,
		"960": true, "FRC": true, "wild/fr": true, "Freestyle Chess": true,
		"Standard": false, "From Position": false, "chess": false, "Odds Chess": false, "?": false, "wild/2": false, "wild/8a": false,
	} {
		tag := `[Variant "` + name + `"]`
		game := readOne(t, tag+" e4")
		if game.Chess960 != chess960 || strings.Contains(write(t, game), tag) != chess960 {
			t.Errorf("%s: Chess960 is %v, and the game is written as\n%s", name, game.Chess960, write(t, game))
		}
		game.Tags, game.Chess960 = nil, true
		if text := write(t, game); !strings.Contains(text, `[Variant "fischerandom"]`) {
			t.Errorf("a game without tags is written as\n%s", text)
		}
	}
}

func TestCastlingRightsByVariant(t *testing.T) {
	const (
		stale    = `[FEN "3k4/5ppp/8/8/8/8/1r3PPP/R5K1 w KQkq - 0 1"]`
		shuffled = `[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"]`
	)
	for tags, castles := range map[string]bool{
		stale: false, `[Variant "Standard"]` + stale: false, stale + `[Variant "Chess960"]`: true,
		shuffled: true, `[Variant "wild/2"]` + shuffled: false,
	} {
		if game := readOne(t, tags+" *"); game.Chess960 != castles || game.Start.HasCastlingRights() != castles {
			t.Errorf("%s: Chess960 is %v, from %s", tags, game.Chess960, game.Start.FEN())
		}
	}
}

func TestCurlyQuotesInTags(t *testing.T) {
	if game := readOne(t, `[White “A "B"”] [Black "“C”]"] *`); game.Tag("White") != `A "B"` || game.Tag("Black") != "“C”]" {
		t.Errorf("got %q", game.Tags)
	}
}
