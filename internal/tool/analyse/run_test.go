package analyse_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/plugins/engine"
)

// limit is the nodes that the toys are given.
const limit = 1000

// outputs holds an analysis in each form. Out is the JSON or the table.
type outputs struct {
	out, pgn, page, stderr string
	err                    error
}

type edit = func(*analyse.Job)

func asTable(j *analyse.Job) { j.JSON = false }

func configured(change func(*config.Config)) edit {
	return func(j *analyse.Job) {
		cfg, _ := j.LoadConfig()
		change(&cfg)
		j.LoadConfig = func() (config.Config, error) { return cfg, nil }
	}
}

// newJob returns a job for toys that lacks only its files.
func newJob(toys ...*toy.Engine) analyse.Job {
	members := toy.Members(toys...)
	return analyse.Job{
		Limits: results.Limits{Nodes: limit}, JSON: true, Stdout: new(bytes.Buffer), Stderr: new(bytes.Buffer),
		LoadConfig: func() (config.Config, error) { return members.Config, nil }, Start: members.Start,
	}
}

func try(ctx context.Context, t *testing.T, toys []*toy.Engine, input string, edits ...edit) outputs {
	t.Helper()
	job, dir := newJob(toys...), t.TempDir()
	job.Files, job.Stdin, job.PGN, job.HTML = []string{"-"}, strings.NewReader(input), filepath.Join(dir, "a.pgn"), filepath.Join(dir, "a.html")
	for _, edit := range edits {
		edit(&job)
	}
	err := job.Run(ctx)
	game, _ := os.ReadFile(job.PGN)
	page, _ := os.ReadFile(job.HTML)
	o := outputs{fmt.Sprint(job.Stdout), string(game), string(page), fmt.Sprint(job.Stderr), err}
	if job.JSON && o.out != "" && !json.Valid([]byte(o.out)) {
		t.Errorf("not JSON: %s", o.out)
	}
	return o
}

func run(t *testing.T, toys []*toy.Engine, input string, edits ...edit) outputs {
	t.Helper()
	o := try(t.Context(), t, toys, input, edits...)
	toy.Must(t, o.err)
	return o
}

func alone(says map[string]string) []*toy.Engine { return []*toy.Engine{{Name: "a", Says: says}} }

// pair is for 1. a3 and 1. h4, also after 1. e4 and a null move.
var pair = []*toy.Engine{
	{Name: "first", Says: map[string]string{"": "a3 0", "e4": "a5 0", "e4 --": "a3 0"}},
	{Name: "last", Says: map[string]string{"": "h4 10", "e4": "h6 20", "e4 --": "h4 30"}},
}

func TestAGameKeepsItsOwnWords(t *testing.T) {
	const annotated = `[White "A"] [Black "B"] [Mine "kept"] {Start} 1. e4 $1 {Best by test} (1. d4 d5 {Solid}) 1... Z0 *`
	master := configured(func(cfg *config.Config) { cfg.Policy = "master" })
	o := run(t, pair, annotated, master)
	toy.Expect(t, o.pgn, `[Mine "kept"] [Annotator "Quorum"] {Start} 1. e4 $1 {Best by test [%eval 0.00]} (1. d4 d5 {Solid})`,
		"[Quorum: next it plays a3 by master (the master decides): first a3 +0.00/3; last h4 +0.30/3]} *")
	toy.Expect(t, run(t, pair, annotated, master, asTable).out,
		"A – B 1. a3 by master (the master decides); played e4 first a3 +0.00/3 a3 last h4 +0.10/3 h4", "Members differ in 3 of 3 positions.")

	var released, now any
	fixture := strings.ReplaceAll(toy.Read(t, "testdata/v1.json"), `"so"`, `"the master decides"`)
	toy.Must(t, errors.Join(json.Unmarshal([]byte(fixture), &released), json.Unmarshal([]byte(o.out), &now)))
	addedKeys := cmp.FilterPath(func(path cmp.Path) bool {
		was, _ := path.Last().Values()
		_, isKey := path.Last().(cmp.MapIndex)
		return isKey && !was.IsValid()
	}, cmp.Ignore())
	if diff := cmp.Diff(released, now, addedKeys); diff != "" {
		t.Error(diff)
	}
}

func TestABadMoveCostsOnlyTheRestOfItsLine(t *testing.T) {
	o := try(t.Context(), t, []*toy.Engine{{Name: "a", Plies: 2}}, "1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Ke4 *")
	toy.Expect(t, fmt.Sprint(o.err, o.stderr), "could not be read", "standard input:1:", "Ke4")
	toy.Expect(t, o.out, `"black":{"moves":3,"inaccuracies"`, `"san":"Qg5","loss":37.39`, `not "accuracy"`)
	toy.Expect(t, o.pgn, "Qg5 $4", "4. Ke4")
}

func TestASuiteIsScored(t *testing.T) {
	const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - "
	const suite = start + "bm h4!, e4; id \"one\x1b[2J\";\n" + start + "am h2h4;\n" + start + "bm Qh5;\n" + start + "bm a3 h4; am a3;\n" + start
	toy.Expect(t, try(t.Context(), t, pair, suite, asTable).out, "one [2J a3 ✗ by majority", "; best h4 e4", "line 2 a3 ✓", "Solved, of 3: first 1 last 2 the committee 1")
	o := try(t.Context(), t, pair, suite)
	toy.Expect(t, o.out, `"suite":{"positions":3,"committee":1,"members":[{"name":"first","solved":1},{"name":"last","solved":2}]}`)
	toy.Expect(t, o.pgn+o.stderr, `[Event "standard input: line 2"]`, "1. a3 {[Quorum: plays a3", "skipped standard input:3: bm:")
}

func TestAMateIsAnAnswer(t *testing.T) {
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "
	var toys []*toy.Engine
	for i, answer := range []string{"Ra2 900", "Ra2 #3", "Ra8# #1"} {
		toys = append(toys, &toy.Engine{Name: "abc"[i : i+1], From: backRank, Says: map[string]string{"": answer}})
	}
	toy.Expect(t, run(t, toys, backRank+"bm #1;\n"+backRank+"dm 1;\n"+backRank+"dm 3;\n", asTable).out,
		"Ra8# ✓ by majority (mate in one); mate in 1", "Solved, of 3: a 0 b 1 c 3 the committee 3")
}

func TestAPositionsLinesAndMoves(t *testing.T) {
	toys := alone(map[string]string{"e4": "c5 -20; e5 -30; e6 -40", "e4 a6": "d4 90", "e4 h6": "d4 80"})
	position := func(j *analyse.Job) { j.Files, j.Moves, j.MultiPV = nil, "1. e4", 2 }
	toy.Expect(t, run(t, toys, "", position, asTable).out, "line 1 c5 +0.20/3 c5 line 2 e5 +0.30/3 e5 Members")
	toy.Expect(t, run(t, toys, "", position, asTable, func(j *analyse.Job) { j.SearchMoves = "a6, h6" }).out,
		"1... h6 by majority", "a h6 +0.80/4 h6 d4 line 1 h6 +0.80/4 h6 d4 line 2 a6 +0.90/4")
}

func TestAnInterruptedGameHasNoAccuracy(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	toys := alone(nil)
	toys[0].OnSearch = func(at *board.Position, _ engine.Request) error {
		if at.FullmoveNumber() == 2 {
			interrupt()
		}
		return nil
	}
	input := strings.NewReader("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *\n\n" + strings.Repeat("1. d4 d5 *\n\n", 100_000))
	o := try(ctx, t, toys, "", func(j *analyse.Job) { j.Stdin = input })
	toy.Expect(t, fmt.Sprint(o.err), "interrupted after 5 positions", "only the part")
	toy.Expect(t, o.pgn+o.out+o.page, "1. e4 e5 2. Nf3 Nc6 {[%eval 0.00]} 3. Bb5 {", `"cut_short":true`, `"white":{"moves":2,"inaccuracies"`, "</html>")
}

func TestAStoreResumesAndASecondRunSearchesNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.tree")
	stored, toys := func(j *analyse.Job) { j.Store = file }, alone(maps.Clone(dropsAPawn))
	toys[0].Says["e4 f5 exf5 Nf6"] = "d4 230"
	const games = pawnGame + "\n\n1. e4 f5 2. exf5 Nf6 *"
	toy.Expect(t, run(t, toys, pawnGame, stored).out, `"searches":{"made":7,"reused":0}`)
	first, second := run(t, toys, games, stored), run(t, toys, games, stored)
	toy.Expect(t, first.out, `"searches":{"made":1,"reused":11}`)
	toy.Expect(t, second.out, `"searches":{"made":0,"reused":9}`)
	if diff := cmp.Diff(first.pgn, second.pgn); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	for input, want := range map[string]string{
		`{"version":3,"search":"move"}`:                               "the log has version 3",
		`{"format":"quorum-match","version":1}`:                       "but not a vote log",
		`{"version":1,"search":"move","position":{},"move":"n10m10"}`: "which PGN cannot hold",
	} {
		toy.Expect(t, fmt.Sprint(try(t.Context(), t, pair, input).err), want)
	}
}
