package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

var pairResults = [...][2]results.Result{
	{results.Loss, results.Loss}, {results.Loss, results.Draw}, {results.Draw, results.Draw},
	{results.Win, results.Draw}, {results.Win, results.Win},
}

// played is a match of a committee against an engine, with these counts of pairs.
func played(a, b string, pairs stats.Pairs) *results.Match {
	const ms = time.Millisecond
	limits := results.Limits{MoveTime: 10 * ms}
	match := &results.Match{Conditions: results.Conditions{
		A:        results.Side{Name: a, Engine: "majority of x, y", Digest: "aa", Limits: limits},
		B:        results.Side{Name: b, Engine: "X 1.0", Digest: "bb", Limits: limits, Options: results.Options{"Hash": "8"}},
		Openings: results.Openings{Name: "book.epd", Count: 500},
	}}
	game := results.Game{
		A: results.Part{Usage: results.Usage{
			Moves: 40, Depth: 300, DepthMoves: 30, Nodes: 8000, Time: 400 * ms, CPU: 720 * ms, Splits: 20, Overruled: 4,
			Members: []results.MemberUsage{
				{Name: "x", Proposed: 40, Followed: 36, Time: 400 * ms, CPU: 400 * ms},
				{Name: "y", Proposed: 38, Followed: 24, Time: 360 * ms, CPU: 320 * ms},
			},
		}},
		B: results.Part{Usage: results.Usage{Moves: 40, Depth: 360, DepthMoves: 40, Nodes: 4000, Time: 800 * ms, CPU: 360 * ms}},
	}
	for score, count := range pairs {
		for range count {
			pair := results.Pair{Number: match.Main.Pairs.Total() + 1, Games: [2]results.Game{game, game}}
			pair.Games[0].Result, pair.Games[1].Result = pairResults[score][0], pairResults[score][1]
			if pair.Number == 1 && score == 0 && count > 10 {
				pair.Games[0].A.Forfeit, pair.Games[0].Reason = results.Time, "White runs out of time"
			}
			match.Add(pair)
		}
	}
	return match
}

func render(t *testing.T, write func(io.Writer, ...*results.Match) error, matches ...*results.Match) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text, matches...); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func full() *results.Match {
	match := played("duo", "solo", stats.Pairs{34, 54, 63, 64, 75})
	match.Conditions.SPRT = &stats.SPRT{Elo0: 0, Elo1: 10}
	match.Null = played("", "", stats.Pairs{2: 5}).Main
	return match
}

func TestText(t *testing.T) {
	const want = `duo is stronger than solo, by about 56 Elo. Forfeits ended 1 of the 580 games.

duo vs solo

Elo        +55.6 (95%: +28.3 to +83.6) for duo
nElo       +57.9 (95%: +29.7 to +86.2) for duo
LOS        100.0% that duo scores more in the long run
SPRT       undecided: LLR 2.48 of ±2.94, for [0, 10] nElo
Null test  +0.0 for solo, with no interval: that takes 12 games; solo against itself, 10 games, 0 forfeits
Games      580: 214 won, 244 drawn, 122 lost (57.9%) by duo
Pairs      [34 54 63 64 75] scored 0, ½, 1, 1½, 2
Votes      duo split on 50.0% of moves, and overruled its master on 10.0%
Forfeits   1
           duo: time 1 (first: White runs out of time)
           in the 289 pairs with no forfeit, Elo +57 [+30, +85] for duo
Warning    solo took 2.0 times its time for a move

Per move  Depth  Nodes  Time      CPU
duo       10.00  200    10.00 ms  18.00 ms
solo      9.00   100    20.00 ms  9.00 ms
ratio                             2.00×

Members of duo  Proposed  Followed  Time      CPU
x               100.0%    90.0%     10.00 ms  10.00 ms
y               95.0%     60.0%     9.00 ms   8.00 ms

Side A        majority of x, y; 10 ms a move; sha256 aa
Side B        X 1.0; 10 ms a move; Hash=8; sha256 bb
Openings      book.epd (500), seed 0
Adjudication  off
Patience      margin 0s, stall 0s, grace 0s
`
	if diff := cmp.Diff(want, render(t, Text, full())); diff != "" {
		t.Error(diff)
	}
}

func TestJSONKeepsItsFormat(t *testing.T) {
	fixture, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	var want, got any
	if err := errors.Join(json.Unmarshal(fixture, &want), json.Unmarshal([]byte(render(t, JSON, full())), &got)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-6, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestMatchesWithoutSpread(t *testing.T) {
	for words, pairs := range map[string]stats.Pairs{
		"unknown: no pair has ended":                               {},
		"unbounded: every game was won":                            {4: 3},
		"unbounded: every game was lost":                           {0: 1},
		"+0.0 for a, with no interval: every pair scored the same": {2: 7},
	} {
		match := played("a", "b", pairs)
		match.Conditions.SPRT = &stats.SPRT{Elo1: 5}
		text, object, page := render(t, Text, match), render(t, JSON, match), render(t, HTML, match)
		wantAll(t, text, words)
		wantAll(t, object, `"elo_margin":0,"nelo":null`)
		if all := text + object + page + Brief(match, false); strings.Contains(all, "NaN") || strings.Contains(all, "Inf") {
			t.Errorf("%v gives\n%s", pairs, all)
		}
	}
}

func TestCrossTable(t *testing.T) {
	matches := []*results.Match{
		played("p", "x", stats.Pairs{34, 54, 63, 64, 75}), played("p", "y", stats.Pairs{2: 1}), played("q", "y", stats.Pairs{4: 1}),
	}
	wantAll(t, render(t, Text, matches...), `
Elo (W/D/L) against  x                             y
p                    +56 [+28, +84] (214/244/122)  +0 [?] (0/2/0)
q                    -                             +∞ (2/0/0)
`)
	wantAll(t, render(t, JSON, matches...), `{"version":1,"matches":[{"version":1,"games":580,`)
	wantAll(t, render(t, HTML, matches...), "<h1>Cross-table</h1>", "<h1>q vs y</h1>")
}

func TestChartsEndAtTheResult(t *testing.T) {
	match := played("a", "b", stats.Pairs{319, 1696, 3249, 1875, 330})
	match.Conditions.SPRT = &stats.SPRT{Elo1: 5}
	llr := charts(match)[1]
	points := strings.Fields(llr.Curve)
	// These counts give an LLR that has only just accepted H1.
	var x, y float64
	_, err := fmt.Sscanf(points[len(points)-1], "%g,%g", &x, &y)
	if mark := llr.Marks[0].At; err != nil || x != 100 || math.Abs(y-mark) > 0.5 || len(points) > maxSamples+1 {
		t.Errorf("the curve has %d points and ends at %g,%g, want 100,%g", len(points), x, y, mark)
	}
}

func TestNamesStayText(t *testing.T) {
	match := played("</title><script>alert(1)</script>", "\x1b[2J\tb\n", stats.Pairs{1, 2, 3, 2, 1})
	if page := render(t, HTML, match, match); strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script&gt;") {
		t.Errorf("the page is\n%s", page)
	}
	if text := render(t, Text, match, match); strings.ContainsAny(text, "\x1b\t") {
		t.Errorf("the text is %q", text)
	}
}
