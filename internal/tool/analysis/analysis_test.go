package analysis_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// pair is a committee of two that choose the first and the last legal move in the order of
// their text. The second thinks better of each position than of the one before.
type pair struct {
	engine.Engine
	searches int
	onSearch func()
}

func (*pair) SetOption(context.Context, string, string) error { return nil }
func (*pair) NewGame(context.Context) error                   { return nil }
func (*pair) Close() error                                    { return nil }
func (*pair) Ready(context.Context) error                     { return nil }

func (p *pair) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	if p.searches++; p.onSearch != nil {
		p.onSearch()
	}
	game, chess960, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err != nil || !game.Position().HasLegalMove() {
		return engine.Result{}, err
	}
	var moves board.MoveList
	game.Position().LegalMoves(&moves)
	first, last := engine.Move("z"), engine.NoMove
	for _, move := range moves.Moves() {
		first, last = min(first, engine.Move(move.UCI(chess960))), max(last, engine.Move(move.UCI(chess960)))
	}
	ballot := func(name string, move engine.Move, centipawns int) engine.Ballot {
		score := engine.Score{Value: centipawns}
		value := engine.Evaluation{Score: &score, Depth: 3, Expected: voters.Scale{}.Expected(score, nil)}
		return engine.Ballot{Member: name, State: engine.Final, Move: move, PV: []engine.Move{move}, Evaluation: value}
	}
	ply := 2*game.Position().FullmoveNumber() - 1 + int(game.Position().SideToMove())
	ballots := []engine.Ballot{ballot("first", first, 0), ballot("last", last, 10*ply)}
	return engine.Result{Move: first, Vote: &engine.Vote{Policy: "master", Master: "first", Why: engine.Reason{Text: "so"}, Reason: "so", Ballots: ballots}}, nil
}

// outputs holds an analysis in each form.
type outputs struct {
	table, json, pgn, page bytes.Buffer
	skipped                []string
}

func analyse(ctx context.Context, t *testing.T, committee engine.Engine, input string) (*outputs, error) {
	t.Helper()
	out := &outputs{}
	source, err := analysis.Open(strings.NewReader(input), "in", pgn.Options{})
	page, pageErr := analysis.NewPage(&out.page)
	if err := errors.Join(err, pageErr); err != nil {
		t.Fatal(err)
	}
	_, err = analysis.Run(ctx, analysis.Plan{
		Source: source, Committee: committee,
		Writers: []analysis.Writer{analysis.NewTable(&out.table), analysis.NewJSON(&out.json), analysis.NewPGN(&out.pgn), page},
		OnSkip:  func(err error) { out.skipped = append(out.skipped, err.Error()) },
	})
	if !json.Valid(out.json.Bytes()) {
		t.Errorf("not JSON: %s", &out.json)
	}
	return out, err
}

func mustAnalyse(t *testing.T, committee engine.Engine, input string) *outputs {
	t.Helper()
	out, err := analyse(t.Context(), t, committee, input)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// expect checks that some text holds each of some others, however its lines are broken.
func expect(t *testing.T, text *bytes.Buffer, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

const annotated = `[White "A"] [Black "B"] [Mine "kept"]
{Start} 1. e4 $1 {Best by test} (1. d4 d5 {Solid}) 1... Z0 *`

func TestAGameKeepsItsOwnWords(t *testing.T) {
	out := mustAnalyse(t, &pair{}, annotated)
	expect(t, &out.pgn,
		`[Mine "kept"] [Annotator "Quorum"] {Start} 1. e4 $1 {Best by test [%eval 0.00]} (1. d4 d5 {Solid})`,
		"[Quorum: next it plays a3 by master (so): first a3 +0.00/3; last h4 +0.30/3]} *")
	expect(t, &out.table, "A – B 1. a3 by master (so); played e4 first a3 +0.00/3 a3 last h4 +0.10/3 h4", "Members differ in 3 of 3 positions.")

	var released, now any
	if err := errors.Join(json.Unmarshal([]byte(read(t, "testdata/v1.json")), &released), json.Unmarshal(out.json.Bytes(), &now)); err != nil {
		t.Fatal(err)
	}
	addedKeys := cmp.FilterPath(func(path cmp.Path) bool {
		was, _ := path.Last().Values()
		_, isKey := path.Last().(cmp.MapIndex)
		return isKey && !was.IsValid()
	}, cmp.Ignore())
	if diff := cmp.Diff(released, now, addedKeys); diff != "" {
		t.Error(diff)
	}
}

func TestASuiteIsScored(t *testing.T) {
	const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - "
	out := mustAnalyse(t, &pair{}, start+"bm h4!, e4; id \"one\x1b[2J\";\n"+start+"am h2h4;\n"+start+"bm Qh5;\n"+start+"bm a3 h4; am a3;\n"+start)
	expect(t, &out.table, "one [2J a3 ✗ by master (so); best h4 e4", "line 2 a3 ✓", "Solved, of 3: first 1 last 2 the committee 1")
	expect(t, &out.json, `"suite":{"positions":3,"committee":1,"members":[{"name":"first","solved":1},{"name":"last","solved":2}]}`)
	expect(t, &out.pgn, `[Event "in: line 2"]`, "1. a3 {[Quorum: plays a3")
	if len(out.skipped) != 1 || !strings.HasPrefix(out.skipped[0], "in:3: bm:") {
		t.Errorf("skipped %q", out.skipped)
	}
}

func TestAVoteLogNeedsNoEngine(t *testing.T) {
	log := read(t, "../../votelog/testdata/v1.jsonl")
	out := mustAnalyse(t, nil, log+strings.ReplaceAll(log, `"search":"move"`, `"search":"ponder"`)+log[:40])
	expect(t, &out.table,
		"1... e5 by majority (the master cannot be outvoted); played e5 a e5 -0.31/7 e5 Nf3 b c5 #4/9 c5 (unneeded)",
		`(abstained: played the illegal move "e2e4")`, "(verdicts: Nf3 +0.25/6, f4 #-3/6)", "in 2 of 2 positions")
	expect(t, &out.pgn, "1. e4 {[%eval -0.31]} 1... e5", "(1... c5 {[Quorum: b #4/9]}) 2. Nf3 {[Quorum: plays Nf3 by cross")
	if len(out.skipped) != 1 || !strings.HasPrefix(out.skipped[0], "in:5: the line is damaged") {
		t.Errorf("skipped %q", out.skipped)
	}
}

func TestRefusals(t *testing.T) {
	for input, want := range map[string]string{
		`{"version":3,"search":"move"}`:                               "the log has version 3",
		`{"format":"quorum-match","version":1}`:                       "not a vote log",
		`{"version":1,"search":"move","position":{},"move":"n10m10"}`: "which PGN cannot hold",
	} {
		if _, err := analyse(t.Context(), t, nil, input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", input, err, want)
		}
	}
}

func TestAnInterruptionKeepsWhatWasDone(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	committee := &pair{}
	committee.onSearch = func() {
		if committee.searches == review.Lookahead+2 {
			interrupt()
		}
	}
	out, err := analyse(ctx, t, committee, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *\n\n1. d4 *")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, &out.pgn, "1. e4 {[%eval 0.00]} 1... e5 {", "5. O-O Be7 *")
	expect(t, &out.json, `"cut_short":true`)
	expect(t, &out.page, "</html>")
}

func TestGamesStream(t *testing.T) {
	const games = 100_000
	input := strings.NewReader(strings.Repeat("1. e4 e5 *\n\n", games))
	source, err := analysis.Open(input, "in", pgn.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, _ = analysis.Run(ctx, analysis.Plan{Source: source, Committee: &pair{onSearch: interrupt}, Writers: []analysis.Writer{analysis.NewTable(io.Discard)}})
	if int64(input.Len()) < input.Size()/2 {
		t.Errorf("only %d of %d bytes were unread at the first search", input.Len(), input.Size())
	}
}
