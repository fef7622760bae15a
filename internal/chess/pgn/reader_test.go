package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// export writes a game, and returns its moves on one line.
func export(t *testing.T, game *pgn.Game) string {
	t.Helper()
	_, moves, _ := strings.Cut(write(t, game), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

func write(t rapid.TB, games ...*pgn.Game) string {
	t.Helper()
	var text strings.Builder
	for _, game := range games {
		if err := pgn.Write(&text, game); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

// readAll returns a text's good games, and the errors of the others.
func readAll(text string) (games []*pgn.Game, err error) {
	reader := pgn.NewReader(strings.NewReader(text), "x.pgn", pgn.Options{})
	for {
		game, readErr := reader.Read()
		switch {
		case readErr == nil:
			games = append(games, game)
		case errors.Is(readErr, io.EOF):
			return games, err
		case errors.As(readErr, new(*textfile.Error)):
			err = errors.Join(err, readErr)
		default:
			return games, errors.Join(err, readErr)
		}
	}
}

func fixture(tb testing.TB) string {
	tb.Helper()
	text, err := os.ReadFile("testdata/annotated.pgn")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestAnnotatedGamesAreWrittenBackUnchanged(t *testing.T) {
	clean := fixture(t)
	for name, text := range map[string]string{
		"clean":   clean,
		"BOM":     "\uFEFF" + clean,
		"CRLF":    strings.ReplaceAll(clean, "\n", "\r\n"),
		"Latin-1": strings.ReplaceAll(clean, "ç", "\xe7"),
		"spaced":  strings.ReplaceAll(clean, "\n", " \n\n"),
		"packed":  strings.ReplaceAll(clean, "\n", " "),
	} {
		games, err := readAll(text)
		if got := write(t, games...); err != nil || got != clean {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"1.e4 e5 2.Nf3 Nf6 3.Be2 Be7 4.0-0 0–0 ½–½": "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O O-O 1/2-1/2",
		"e4 e5 ♘f3":                                    "1. e4 e5 2. Nf3 *",
		"1 e4 1 ... e5 2. d4 2…d5*":                    "1. e4 e5 2. d4 d5 *",
		"1. e4!? e5 ?? 2. d4$3 +-":                     "1. e4 $5 e5 $4 2. d4 $3 $18 *",
		"1. e4 Z0 2. d4 0000 3. -- e5":                 "1. e4 -- 2. d4 -- 3. -- e5 *",
		"1. e4 a6 2. e5 d5 3. exd6 e.p. 0-1":           "1. e4 a6 2. e5 d5 3. exd6 0-1",
		"%skip {\n1. e4 ; best {by test}\ne5":          "1. e4 {best (by test)} 1... e5 *",
		"1. e4 {a\n\n[%eval 1] 1-0 ;} {} e5":           "1. e4 {a [%eval 1] 1-0 ;} 1... e5 *",
		"1. e4 (\n1. d4 1-0) e5":                       "1. e4 (1. d4) 1... e5 *",
		"1. e4 1-0 {resigns}\n{next}\n1. d4":           "1. e4 {resigns} 1-0 | {next} 1. d4 *",
		"1. e4 e5\n1. d4 d5\n":                         "1. e4 e5 * | 1. d4 d5 *",
		"1. e4 {c}\n1. ... e5":                         "1. e4 {c} 1... e5 *",
		"[Result \"0-1\"] e4\n[A \"\"] d4":             "1. e4 0-1 | 1. d4 *",
		"[Event \"\"]\n\n[Event \"\"]\nd4":             "* | 1. d4 *",
		"1. e4 *\n{the end}":                           "1. e4 *",
		"1. e4 --- 2. null pass 3. <> (null)":          "1. e4 -- 2. -- -- 3. -- -- *",
		"1. e4 -- (1... c5 2. Nf3) (1... e6) *":        "1. e4 -- (1... c5 2. Nf3) (1... e6) *",
		"1. f3 e5 2. g4 Qh4#0-1 1. e41/2-1/2":          "1. f3 e5 2. g4 Qh4# 0-1 | 1. e4 1/2-1/2",
		"[pgn]1. e4 e5 *[/pgn] [PGN height=9]d4[/PGN]": "1. e4 e5 * | 1. d4 *",
		"\uFEFFe4 1-0\uFEFF[Site \"\"] d4\x1a":         "1. e4 1-0 | 1. d4 *",
		" \n":                                          "",
	} {
		games, err := readAll(text)
		var got []string
		for _, game := range games {
			got = append(got, export(t, game))
		}
		if err != nil || strings.Join(got, " | ") != want {
			t.Errorf("%q:\n got %q, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestTagsAsProgramsWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		`[Site "a \"b\" \\ ]"]`:  `a "b" \ ]`,
		`[Site "The "Big" One"]`: `The "Big" One`,
		`[Site "C:\games\"]`:     `C:\games\`,
		`[ site  "x" ]`:          "x",
	} {
		if games, err := readAll(text + "\n*"); err != nil || games[0].Tag("Site") != want {
			t.Errorf("%s: got %v, %v; want %s", text, games, err, want)
		}
	}
}

func TestABadGameIsNamedAndTheNextIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 e5\n2. Ke3 *":              `x.pgn:2: at move 2 of White: move "Ke3" is illegal`,
		"1. e4\n(1. d4\nd4) *":            "x.pgn:3: at move 1 of Black",
		"1. e4 f5 2. Qh5+ -- *":           "a null move cannot answer a check",
		"\n1. e4 {oops\ne5 *":             "x.pgn:2: this comment is never closed",
		"1. e4\n(1. d4 *":                 "x.pgn:2: this variation is never closed",
		"1. e4 e5 2. N f3 *":              "N stands apart from its move",
		"1. e4 d5 2. e4 x d5 *":           "is illegal",
		"1. e4 e5 2. Sf3 *":               "whose pieces are K, Q, R, B and N",
		italian + "0-0":                   "could be castling or a double forfeit",
		"1\x00.\x00":                      "if the file is UTF-16",
		"1. e4 ) *":                       "closes no variation",
		"1. e4 } *":                       "closes nothing",
		"(1. e4) *":                       "must follow the move",
		"1. e4 $256 *":                    "from $0 to $255",
		"[Site \"x]\n1. e4 *":             "x.pgn:1: a tag must have the form",
		"\n[FEN \"8/8 w - -\"]\n*":        "x.pgn:2: FEN",
		"[Variant \"Atomic\"]\n*":         `the variant "Atomic"`,
		"e4" + strings.Repeat("(d4", 201): "limit of 200",
	} {
		games, err := readAll(text + "\n\n[Event \"next\"]\n1. c4 {fine} *")
		if err == nil || !strings.Contains(err.Error(), want) || len(games) != 1 || export(t, games[0]) != "1. c4 {fine} *" {
			t.Errorf("%.40q: got %d games and %v; want the next game and %s", text, len(games), err, want)
		}
	}
}

func TestAGameOverTheLimitIsSkipped(t *testing.T) {
	comment := "{" + strings.Repeat("x", 3<<20) + "}"
	for name, large := range map[string]string{
		"comments":    "c4 " + comment + comment + " *",
		"one comment": "{" + strings.Repeat("x", 5<<20) + "} c4 *",
		"one tag":     `[Site "` + strings.Repeat("x", 5<<20) + "\"]\nc4 *",
	} {
		games, err := readAll("e4 " + comment + " *\n" + large + "\nd4 *")
		if len(games) != 2 || export(t, games[1]) != "1. d4 *" || fmt.Sprint(err) != "x.pgn:2: the game is larger than the limit of 4 MB" {
			t.Errorf("%s: got %d games and %v", name, len(games), err)
		}
	}
}

func TestAFailedInputKeepsItsWholeGamesOnly(t *testing.T) {
	for _, text := range []string{"1. e4 1-0", "1. e4 1-0\n[Ev", "1. e4 1-0\n1. d4 d5"} {
		reader := pgn.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrUnexpectedEOF)), "x.pgn", pgn.Options{})
		if game, err := reader.Read(); err != nil || game.Result != pgn.WhiteWins {
			t.Errorf("%q: the first game is %v, %v", text, game, err)
		}
		if _, err := reader.Read(); !errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, new(*textfile.Error)) {
			t.Errorf("%q: got %v, want the input's error, as a final one", text, err)
		}
	}
}

// endless is an input that never ends a word or a line, like /dev/zero.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestAnEndlessEntryEndsTheFile(t *testing.T) {
	if _, err := pgn.NewReader(endless{}, "x.pgn", pgn.Options{}).Read(); !errors.Is(err, textfile.ErrEndless) {
		t.Errorf("PGN: got %v", err)
	}
	records := pgn.NewEPDReader(endless{}, "x.epd", pgn.Options{})
	if _, err := records.Read(); !errors.As(err, new(*textfile.Error)) {
		t.Errorf("EPD: got %v, want the limit of a line first", err)
	}
	if _, err := records.Read(); !errors.Is(err, textfile.ErrEndless) {
		t.Errorf("EPD: got %v", err)
	}
}
