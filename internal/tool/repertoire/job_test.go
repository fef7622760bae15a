package repertoire_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/repertoire"
	"github.com/quorum/quorum/plugins/engine"
)

// judge holds 2. Qh5 and 1... f5 to be blunders. Elsewhere it finds every move level.
func judge() *toy.Engine {
	return &toy.Engine{Name: "a", Says: map[string]string{
		"": "e4 0", "e4": "e5 0; c5 -10; a5 -40", "e4 c5": "Nf3 10", "e4 e5": "Nf3 0", "e4 e5 Qh5": "Nc6 300", "e4 e5 Qh5 Nc6": "Be2 -300",
		"e4 f5": "exf5 300", "e4 f5 exf5": "Nf6 -300", "e4 e5 Nf3": "Nc6 0",
	}}
}

// newJob moves to a new folder, and returns a job for White's repertoire there.
func newJob(t *testing.T, text string, toys ...*toy.Engine) repertoire.Job {
	t.Helper()
	t.Chdir(t.TempDir())
	members := toy.Members(toys...)
	return repertoire.Job{
		File: toy.Write(t, "white.pgn", text), Config: members.Config, Start: members.Start, Limits: results.Limits{Nodes: 1000},
		PGN: "out.pgn", HTML: "out.html", Force: true, JSON: true,
	}
}

type move struct {
	SAN     string
	Chapter int
}

type report struct {
	Moves, Checked, Games int
	Mistakes              []move
	Conflicts             []struct{ Moves []move }
	Gaps                  []struct {
		SAN        string
		Games      int
		ProposedBy []string `json:"proposed_by"`
		Answer     move
	}
	Departures []struct {
		Game     int
		SAN, By  string
		Expected []move
	}
	Searches struct{ Made int }

	text, stderr string
	err          error
}

func try(ctx context.Context, t *testing.T, job repertoire.Job) (r report) {
	t.Helper()
	var out, stderr bytes.Buffer
	job.Stdout, job.Stderr = &out, &stderr
	r.err = job.Run(ctx)
	if r.text, r.stderr = out.String(), stderr.String(); job.JSON && r.text != "" {
		toy.Must(t, json.Unmarshal(out.Bytes(), &r))
	}
	return r
}

func run(t *testing.T, job repertoire.Job) report {
	t.Helper()
	r := try(t.Context(), t, job)
	toy.Must(t, r.err)
	return r
}

func want(t *testing.T, text string, got ...any) {
	t.Helper()
	if diff := cmp.Diff(text, strings.TrimSpace(fmt.Sprintln(got...))); diff != "" {
		t.Error(diff)
	}
}

const study = `[Event "Mine: King's pawn"]
[Result "*"]
[Variant "Standard"]
[ChapterName "<b>King's pawn"]

{Start here} 1. e4 $1 e5 (1... f5 {Punish it} 2. exf5) 2. Nf3 (2. Qh5 {Cheeky})
*

[Event "Words only"]

{Nothing yet} *

[White "Second"]
[Event "Another order"]

1. e4 e5 2. Qh5 *

`

func TestOnlyTheUsersMovesAreMarkedWhereverTheyStand(t *testing.T) {
	job := newJob(t, study, judge())
	r := run(t, job)
	want(t, "4 4 [{Qh5 1}] [{[{Nf3 1} {Qh5 1}]}]", r.Moves, r.Checked, r.Mistakes, r.Conflicts)

	const mark = "[%cal Gg1f3] [Quorum: ?? Blunder, loses 25.1%. Nf3 was better (+0.00 against -3.00). Better line: 2.Nf3 Nc6 3.a3.]}"
	marked := strings.NewReplacer("Qh5 {Cheeky}", "Qh5 $4 {Cheeky "+mark, "Qh5 *", "Qh5 $4 {"+mark+" *").Replace(study)
	if diff := cmp.Diff(strings.Fields(marked), strings.Fields(toy.Read(t, "out.pgn"))); diff != "" {
		t.Error(diff)
	}
	toy.Expect(t, toy.Read(t, "out.html"), `data-title="Mistakes (1)"`, "2.Qh5??, chapter 1", "not <b>King")
	job.JSON = false
	toy.Expect(t, run(t, job).text, "Your moves as White: 4 of 4 checked.", "1.e4 e5 2.Qh5?? (chapter 1: <b>King's pawn) Blunder", "not left the file")

	job.Side, job.JSON = board.Black, true
	want(t, "[{f5 1}]", run(t, job).Mistakes)
}

func TestCheckingTheMarkedFileReplacesTheMarks(t *testing.T) {
	job := newJob(t, study, judge())
	run(t, job)
	first := toy.Read(t, "out.pgn")
	toy.Write(t, job.File, first)
	run(t, job)
	want(t, strings.TrimSpace(first), toy.Read(t, "out.pgn"))

	run(t, newJob(t, first, &toy.Engine{Name: "content"}))
	want(t, strings.TrimSpace(study), toy.Read(t, "out.pgn"))

	const analysed = "1. e4 e5 2. Qh5 $4 {[Quorum: ?? Blunder]} (2. Nf3 Nc6 {[Quorum: a +0.00/4]}) *"
	r := run(t, newJob(t, analysed, judge()))
	want(t, "2 []", r.Moves, r.Conflicts)
}

func TestGapsAreStrongOrLikelyOrMet(t *testing.T) {
	const file = "1. e4 e5 (1... f5 2. exf5) (1... h6) 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 *"
	first := judge()
	for _, line := range []string{"Bb5|a6", "Bb5 a6 Ba4|Nf6", "Bb5 a6 Ba4 Nf6 O-O|Be7", "Bb5 a6 Ba4 Nf6 O-O Be7 Re1|b5", "Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3|d6"} {
		moves, reply, _ := strings.Cut(line, "|")
		first.Says["e4 e5 Nf3 Nc6 "+moves] = reply + " 0"
	}
	first.Says["e4 g5"], first.Says["e4 e6"], first.Says["e4 d5"], first.Says["e4 h6"], first.Says["e4 b6"] = "d4 200", "d4 30", "exd5 0", "d4 0", "d4 0"
	second := &toy.Engine{Name: "b", Says: map[string]string{}}
	for moves, answer := range first.Says {
		second.Says[moves] = answer
	}
	second.Says["e4"] = "e6 0"
	job := newJob(t, file, first, second, toy.Model("maia", map[string]string{"e4": "e5 70, d5 21, b6 9"}))
	job.Played, job.Player = []string{toy.Write(t, "games.pgn", `[White "Ann"] 1. e4 b6 *`)}, "Ann"
	gaps := run(t, job).Gaps
	want(t, "[{b6 1 [] {d4 0}} {d5 0 [maia] {exd5 0}} {c5 0 [a] {Nf3 0}} {e6 0 [b] {d4 0}} {h6 0 [you] {d4 0}}]", gaps[:5])

	second.Says["e4"] = "g5 0"
	want(t, "[{c5 0 [a] {Nf3 0}} {h6 0 [you] {d4 0}} {d6 0 [a b] {a3 0}}]", run(t, newJob(t, file, first, second)).Gaps)
	first.Says["e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3"] = "O-O 0"
	want(t, "[{c5 0 [a] {Nf3 0}} {h6 0 [you] {d4 0}}]", run(t, newJob(t, strings.Replace(file, "*", "d6 8. c3 *", 1), first)).Gaps)
}

func TestWhereGamesLeftTheFile(t *testing.T) {
	job := newJob(t, "1. d4 Nf6 (1... e6 2. c4) 2. c4 e6 3. Nc3 *\n\n[FEN \"7k/8/8/8/8/8/8/KQ6 w - - 0 1\"] 1. Qg1 *", &toy.Engine{Name: "a"})
	var games strings.Builder
	for _, game := range []string{
		"1. d4 d5 2. c4", "1. e4 e5", "1. d4 e6 2. c4 Nf6 3. g3", "1. c4 e6 2. d4 Nf6 3. Nc3 Bb4", "1. d4 Nf6", "1. d4 d5 2. c4", "1. d4 d5 2. Nf3",
	} {
		fmt.Fprintf(&games, "[White \"Ann\"] [Black \"Bob\"] %s *\n\n", game)
	}
	games.WriteString(`[White "Bob"] [Black "Ann"] 1. d4 d5 *`)
	job.Played, job.Player = []string{toy.Write(t, "games.pgn", games.String())}, "ann"
	r := run(t, job)
	want(t, "6 [{1 d5 opponent [{Nf6 1} {e6 1}]} {2 e4 you [{d4 1}]} {3 g3 you [{Nc3 1}]} {4 Bb4 opponent []} {7 d5 opponent [{Nf6 1} {e6 1}]}]", r.Games, r.Departures)
	want(t, "d5 2 Bb4 1 0", r.Gaps[0].SAN, r.Gaps[0].Games, r.Gaps[1].SAN, r.Gaps[1].Games, r.Gaps[2].Games)

	job.Player = "Cy"
	toy.Expect(t, fmt.Sprint(try(t.Context(), t, job).err), `no game of "Cy"`)
}

func TestADamagedChapterCostsOnlyItself(t *testing.T) {
	const damaged = "[Event \"Ending\"]\n[FEN \"8/8 w\"]\n\n{Mine} 1. Ka2 *\n\n"
	r := try(t.Context(), t, newJob(t, damaged+"[Event \"Next\"]\n\n1. e4 e5 (1... Ke7 2. d4) 2. Qh5 *", judge()))
	want(t, "2 of the games or lines could not be read [{Qh5 2}]", r.err, r.Mistakes)
	toy.Expect(t, r.stderr, "skipped white.pgn:2:", "white.pgn:8:")
	toy.Expect(t, toy.Read(t, "out.pgn"), `[Event "Ending"] [FEN "8/8 w"] {Mine} 1. Ka2 * [Event "Next"]`, "Ke7 2. d4")

	toy.Expect(t, fmt.Sprint(try(t.Context(), t, newJob(t, "{Words} *", judge())).err), "white.pgn has no move for White")
}

func TestAnInterruptedCheckKeepsItsWorkAndAStoreGoesOn(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	first := judge()
	first.OnSearch = func(at *board.Position, _ engine.Request) error {
		if at.Key() == toy.Path("", "e4 e5 Nf3").Board().Key() {
			interrupt()
		}
		return nil
	}
	job := newJob(t, study, first)
	job.Store = "mine.tree"
	toy.Write(t, "out.pgn", "earlier")
	toy.Expect(t, fmt.Sprint(try(ctx, t, job).err), "interrupted after", "out.partial.pgn")
	want(t, "earlier", toy.Read(t, "out.pgn"))
	toy.Must(t, os.Remove("out.partial.pgn"))

	resumed, again := run(t, job), run(t, job)
	want(t, fmt.Sprint("4 0 ", resumed.Mistakes, resumed.Gaps), again.Checked, again.Searches.Made, again.Mistakes, again.Gaps)
}

func TestAMendedFileReplacesItsLinesInTheStore(t *testing.T) {
	job := newJob(t, study, judge())
	job.Store = "mine.tree"
	run(t, job)
	toy.Write(t, job.File, "1. e4 e5 (1... f5 2. exf5) 2. Nf3 *")
	mended := run(t, job)
	want(t, "3 []", mended.Checked, mended.Mistakes)
	toy.Expect(t, mended.stderr, "white.pgn no longer has 1 of the moves")
}
