package votes

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// leads give the side to move a score in each position whose FEN holds their key. Others are level.
type leads map[string]int

// crashes is a lead at which the judge fails.
const crashes = math.MinInt

type fakeJudge struct {
	host.Member
	leads leads
}

func judgeBy(l leads) *Judge {
	start := func(context.Context, config.Config, config.Engine) (host.Member, error) {
		return fakeJudge{leads: l}, nil
	}
	return &Judge{Engine: config.BuiltinPlugin, Limits: results.Limits{Depth: 3}, Start: start}
}

func (fakeJudge) Identity() engine.Identity     { return engine.Identity{Name: "fake"} }
func (fakeJudge) Ready(context.Context) error   { return nil }
func (fakeJudge) NewGame(context.Context) error { return nil }
func (fakeJudge) Close() error                  { return nil }
func (fakeJudge) Exited() <-chan struct{}       { return nil }
func (fakeJudge) Err() error                    { return nil }
func (fakeJudge) CPU() time.Duration            { return 0 }

func (f fakeJudge) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	var score engine.Score
	for part, lead := range f.leads {
		if strings.Contains(req.Position.FEN, part) {
			score.Value = lead
		}
	}
	position, err := board.ParseFEN(req.Position.FEN)
	if err != nil || score.Value == crashes {
		return engine.Result{}, errors.New("crashed")
	}
	var moves board.MoveList
	position.LegalMoves(&moves)
	move := engine.Move(moves.Moves()[0].UCI(false))
	req.Report(engine.Info{Depth: 1, Score: &score, PV: []engine.Move{move}})
	req.Report(engine.Info{Depth: 2, Score: &engine.Score{Value: 999, Bound: engine.LowerBound}, PV: []engine.Move{move}})
	return engine.Result{Move: move}, nil
}

func TestJudge(t *testing.T) {
	const pawn = 9.1026 // in Win%, from a level position
	a, b := final("a", "f2f4", 0), final("b", "e2e4", 0)
	log := line(startFEN, "f2f4", "", a, b) + // a loses a pawn
		line(startFEN, "d2d4", "", final("a", "d2d4", 0), b, final("c", "f2f4", 0)) + // c does
		line(endgameFEN, "e2e4", "", final("a", "e2e4", 0), final("b", "a1a8", 0)) + // a misses a mate
		line(startFEN, "f2f4", "", a) + // nothing differs
		line("", "f2f4", "", a, b) + line(startFEN, "f2f4", "", a, final("b", "e2e5", 0)) +
		line("nrbqkbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBQKBRN w KQkq - 0 1", "f2f4", "", a, b)
	out := run(t, Job{Replay: committee{top: "master = 'b'"}.load(t), Judge: judgeBy(leads{"5P2": 100}), JSON: true}, log)
	got := out.json(t).Judge
	if got.Judged != 3 || got.Unjudged != 3 || out.err != "" || !says(out.stderr, "judging 5 votes") {
		t.Fatalf("got %+v", out)
	}
	losses := slices.Concat(got.Rules, got.Members)
	for i, want := range []struct {
		name  string
		moves int
		loss  float64
	}{{"played", 3, (pawn + 50) / 3}, {"replayed", 3, 0}, {"a", 3, (pawn + 50) / 3}, {"b", 3, 0}, {"c", 1, pawn}} {
		if loss := losses[i]; loss.Name != want.name || loss.Moves != want.moves || math.Abs(*loss.Loss-want.loss) > 1e-3 || (loss.Margin == nil) != (want.moves == 1) {
			t.Errorf("want %+v in %s", want, out.stdout)
		}
	}
	if *got.Gain.Mean != *got.Rules[0].Loss || math.Abs(*got.Gain.Margin-66.16) > 0.01 {
		t.Errorf("the gain is %v ± %v", *got.Gain.Mean, *got.Gain.Margin)
	}
}

func TestTheConclusionFollowsTheInterval(t *testing.T) {
	vote := line(startFEN, "f2f4", "", final("a", "f2f4", 0), final("b", "e2e4", 0))
	for lead, want := range map[int]string{100: "gains 9.10 ± 0.00. A screen flatters", -100: "it is worse", 0: "shows no difference"} {
		wantAll(t, run(t, Job{Replay: committee{top: "master = 'b'"}.load(t), Judge: judgeBy(leads{"5P2": lead})}, vote+vote).stdout, want)
	}
}

func TestAJudgeThatFailsLeavesWhatItHasJudged(t *testing.T) {
	vote := func(move string) string {
		return line(startFEN, "e2e4", "", final("a", "e2e4", 0), final("b", move, 0))
	}
	out := run(t, Job{Judge: judgeBy(leads{"5P2": crashes}), JSON: true}, vote("d2d4")+vote("f2f4")+vote("d2d4"))
	if got := out.json(t).Judge; got.Judged != 1 || got.Unjudged != 2 || !says(out.err, "after 1 of 3 votes") || !says(out.err, "crashed") {
		t.Errorf("got %+v", out)
	}
}
