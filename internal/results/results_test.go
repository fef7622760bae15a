package results

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/stats"
)

func example() Conditions {
	limits := Limits{Nodes: 1000}
	return Conditions{
		A:        Side{Name: "new", Digest: "aaaa", Limits: limits, Options: Options{"Hash": "16"}},
		B:        Side{Name: "old", Digest: "bbbb", Limits: limits},
		Openings: Openings{Name: "book.epd", Count: 9, Digest: "cccc"},
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one that says %q", err, words)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func tempFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// record stores those of the pairs that the files lack. A wins one game of each and draws the other.
func record(t *testing.T, c Conditions, out, pgn string, numbers ...int) {
	t.Helper()
	store, err := Open(c, out, pgn)
	must(t, err)
	for _, number := range numbers {
		if store.Main.Has(number) {
			continue
		}
		var games []byte
		for game := range 2 {
			games = fmt.Appendf(games, "[Event %q]\n[Round %q]\n\n1. e4 *\n\n", c.Event(), Round(number, game))
		}
		must(t, store.Record(Pair{Number: number, Games: [2]Game{{Result: Win}, {Result: Draw}}}, games))
	}
	must(t, store.Close())
}

func recorded(t *testing.T, c Conditions, numbers ...int) string {
	t.Helper()
	path := tempFile(t, "")
	record(t, c, path, "", numbers...)
	return path
}

func TestResumeAfterAKillAtAnyByte(t *testing.T) {
	const foreign = "[Event \"Club night\"]\n[Round \"12.1\"]\n\n1. d4 *\n\n"
	out, pgn := tempFile(t, ""), tempFile(t, foreign)
	record(t, example(), out, pgn)
	header := content(t, out)
	record(t, example(), out, pgn, 1)
	earlyOut, earlyPGN := content(t, out), content(t, pgn)
	record(t, example(), out, pgn, 12)
	wholeOut, wholePGN := content(t, out), content(t, pgn)

	resume := func(tornOut, tornPGN string) {
		must(t, os.WriteFile(out, []byte(tornOut), 0o600))
		must(t, os.WriteFile(pgn, []byte(tornPGN), 0o600))
		record(t, example(), out, pgn, 1, 12)
		if content(t, out) != wholeOut || content(t, pgn) != wholePGN {
			t.Fatalf("resuming from\n%s\n%s\ngave\n%s\n%s", tornOut, tornPGN, content(t, out), content(t, pgn))
		}
	}
	for _, size := range []int{1, len(`{"format":"quorum-match"`) + 1, len(header) - 1} {
		resume(header[:size], foreign)
	}
	resume(header, earlyPGN)
	for size := len(earlyPGN); size <= len(wholePGN); size++ {
		resume(earlyOut, wholePGN[:size])
	}
	for _, size := range []int{len(earlyOut) + 1, len(wholeOut) - 2, len(wholeOut) - 1, len(wholeOut)} {
		resume(wholeOut[:size], wholePGN)
	}
}

func TestANewMatchKeepsAllOfAnOldPGN(t *testing.T) {
	pgn := tempFile(t, "1. d4 *")
	record(t, example(), "", pgn, 1)
	first := content(t, pgn)
	record(t, example(), tempFile(t, ""), pgn, 1)
	if got := content(t, pgn); !strings.HasPrefix(got, first) || !strings.HasPrefix(got, "1. d4 *\n\n[") || strings.Count(got, "[Event") != 4 {
		t.Errorf("the file holds\n%s", got)
	}
}

func TestOtherConditionsAreRefused(t *testing.T) {
	path := recorded(t, example(), 1)
	before := content(t, path)
	for words, change := range map[string]func(*Conditions){
		"the name of side A":                 func(c *Conditions) { c.A.Name = "newer" },
		"the executable or config of side B": func(c *Conditions) { c.B.Digest = "dddd" },
		"Hash=16, not none":                  func(c *Conditions) { c.A.Options = nil },
		"1000 nodes, not 2000 nodes":         func(c *Conditions) { c.B.Limits.Nodes = 2000 },
		"the openings":                       func(c *Conditions) { c.Openings.Digest = "eeee" },
		"the seed":                           func(c *Conditions) { c.Seed++ },
		"Chess960":                           func(c *Conditions) { c.Chess960 = true },
		"adjudication":                       func(c *Conditions) { c.Adjudication.ResignMoves = 3 },
		"tables of up to 5 men":              func(c *Conditions) { c.Adjudication.Syzygy = 5 },
		"margin":                             func(c *Conditions) { c.Patience.Margin = time.Second },
		"the SPRT":                           func(c *Conditions) { c.SPRT = &stats.SPRT{Elo1: 5} },
	} {
		other := example()
		change(&other)
		_, err := Open(other, path, "")
		wantError(t, err, words)
	}
	if content(t, path) != before {
		t.Error("a refusal changed the file")
	}
	relabelled := example()
	relabelled.Openings.Name = "copy.epd"
	record(t, relabelled, path, "", 2)
}

func TestOnlyResultsHaveOneWriter(t *testing.T) {
	out, pgn := tempFile(t, ""), tempFile(t, "")
	store, err := Open(example(), out, pgn)
	must(t, err)
	_, err = Open(example(), out, "")
	wantError(t, err, "another match is writing")
	record(t, example(), "", pgn, 2)
	_, err = Merge(out)
	must(t, err)
	must(t, store.Close())
	record(t, example(), out, pgn, 1)
}

func TestBadFilesAreRefusedAndKept(t *testing.T) {
	good := content(t, recorded(t, example(), 1))
	for _, c := range []struct{ text, words string }{
		{"my notes", "not a results file"},
		{"\n", "not a results file"},
		{strings.Replace(good, `"version":1`, `"version":2`, 1), "has version 2"},
		{strings.Replace(good, `"seed"`, `"sprt":{"elo0":5,"elo1":0},"seed"`, 1), "line 1 is damaged"},
		{good + "{\"pair\n" + "{}\n", "line 3 is damaged"},
		{good + `{"pair":2}` + "\n", "two games"},
		{strings.Replace(good, `"pair":1`, `"pair":99999999999`, 1), "a pair's number"},
		{good + strings.Repeat("x", matchFormat.MaxLine+1), "line 3 is longer"},
	} {
		path := tempFile(t, c.text)
		_, err := Open(example(), path, "")
		wantError(t, err, c.words)
		_, err = Merge(path)
		wantError(t, err, c.words)
		if content(t, path) != c.text {
			t.Errorf("the file that is %q was changed", c.words)
		}
	}
	_, err := Open(example(), "", tempFile(t, good))
	wantError(t, err, "is not a PGN file")
	_, err = Merge(tempFile(t, ""))
	wantError(t, err, "holds no results")
}

func TestMerge(t *testing.T) {
	third := example()
	third.A.Name, third.A.Digest = "third", "dddd"
	first := recorded(t, example(), 3, 1)
	matches, err := Merge(first, recorded(t, third, 1), recorded(t, example(), 2, 3))
	must(t, err)
	if len(matches) != 2 {
		t.Fatalf("got %d pairings, want 2", len(matches))
	}
	if got := matches[0].Main; got.Pairs != (stats.Pairs{3: 3}) || got.Wins != 3 || got.Draws != 3 || got.Repeats != 1 {
		t.Errorf("the shards sum to %+v", got)
	}
	if got := slices.Collect(matches[0].Main.History()); !slices.Equal(got, []stats.Pairs{{3: 1}, {3: 2}, {3: 3}}) {
		t.Errorf("the history is %v", got)
	}

	reseeded := example()
	reseeded.Seed++
	_, err = Merge(first, recorded(t, reseeded, 2))
	wantError(t, err, "the seed: 1, not 0")
	third.B.Digest = "eeee"
	_, err = Merge(first, recorded(t, third, 1))
	wantError(t, err, "the executable or config of old")
}

func TestTimeControls(t *testing.T) {
	for text, want := range map[string]TimeControl{
		"2+0.02":    {Base: 2 * time.Second, Increment: 20 * time.Millisecond},
		"40/60":     {Moves: 40, Base: time.Minute},
		"8/0.5+1.1": {Moves: 8, Base: 500 * time.Millisecond, Increment: 1100 * time.Millisecond},
	} {
		if got, err := ParseTimeControl(text); err != nil || got != want || got.String() != text {
			t.Errorf("%s reads as %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0", "0+1", "0/60", "-1", "2+", "1e9", "NaN", "1m", "99999999999999"} {
		if got, err := ParseTimeControl(text); err == nil {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}
