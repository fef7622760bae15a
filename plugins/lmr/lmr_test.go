package lmr_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// newEngine returns an engine with options given as "name=value".
func newEngine(tb testing.TB, options ...string) *lmr.Engine {
	tb.Helper()
	return configure(tb, lmr.New(), options...)
}

// configure sets an engine's options, and closes it after the test.
func configure(tb testing.TB, e *lmr.Engine, options ...string) *lmr.Engine {
	tb.Helper()
	tb.Cleanup(func() { _ = e.Close() })
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		if err := e.SetOption(tb.Context(), name, value); err != nil {
			tb.Fatal(err)
		}
	}
	return e
}

// request reads the arguments of "position" and "go".
func request(tb testing.TB, position, limits string) (req engine.Request) {
	tb.Helper()
	var err error
	if req.Position, err = uci.ParsePosition(position); err != nil {
		tb.Fatal(err)
	}
	if req.Limits, err = uci.ParseGo(limits); err != nil {
		tb.Fatal(err)
	}
	return req
}

// think searches, and returns the result with the last report.
func think(tb testing.TB, e engine.Engine, position, limits string) (result engine.Result, last engine.Info) {
	tb.Helper()
	req := request(tb, position, limits)
	req.OnInfo = func(info engine.Info) {
		if info.Score != nil {
			last = info
		}
	}
	result, err := e.Search(tb.Context(), req)
	if err != nil {
		tb.Fatal(err)
	}
	return result, last
}

func TestSearch(t *testing.T) {
	const (
		mateInOne = "fen 7k/8/6K1/8/8/8/8/R7 w - -"
		castling  = "fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
	)
	for _, c := range []struct {
		name, option, position, limits string
		move                           engine.Move
		score                          string
	}{
		{"mate", "", mateInOne, "mate 1", "a1a8", "#1"},
		{"being mated", "", "fen 7k/8/6K1/8/8/8/8/R7 b - -", "depth 6", "h8g8", "#-1"},
		{"checkmated", "", mateInOne + " moves a1a8", "depth 6", engine.NoMove, "#0"},
		{"stalemated", "", "fen 7k/5Q2/6K1/8/8/8/8/8 b - -", "infinite", engine.NoMove, "+0.00"},
		{"no depth", "", mateInOne, "depth 0", "a1a8", "#1"},
		{"no nodes", "", mateInOne, "nodes 0", "a1a8", "#1"},
		{"no time", "", mateInOne, "movetime 0", "a1a8", "#1"},
		{"a fallen flag", "", mateInOne, "wtime -5 btime 1000", "a1a8", "#1"},
		{"only the opponent's clock", "", mateInOne, "btime 1000", "a1a8", "#1"},
		{"a mate saves an hour", "", mateInOne, "wtime 72000000 btime 1", "a1a8", "#1"},
		{"so does a forced move", "", "startpos moves e2e4 f7f6 d1h5", "wtime 1 btime 72000000", "g7g6", ""},
		{"searchmoves", "", mateInOne, "depth 3 searchmoves a1a2 h1h8", "a1a2", ""},
		{"searchmoves with none legal", "", mateInOne, "depth 3 searchmoves h1h8", "a1a8", "#1"},
		{"castling", "", castling, "depth 1 searchmoves e1h1", "e1g1", ""},
		{"castling in Chess960 mode", "UCI_Chess960=true", castling + " moves e1c1", "depth 1 searchmoves e8g8", "e8h8", ""},
		{"castling that needs Chess960", "", "fen 4k3/8/8/8/8/8/8/5K1R w H -", "depth 1 searchmoves f1h1", "f1h1", ""},
	} {
		result, info := think(t, newEngine(t, strings.Fields(c.option)...), c.position, c.limits)
		if result.Move != c.move || c.score != "" && info.Score.String() != c.score {
			t.Errorf("%s: got %q %v, want %q %s", c.name, result.Move, info.Score, c.move, c.score)
		}
	}
}

func TestBadPositionsNameTheCause(t *testing.T) {
	for want, position := range map[string]engine.Position{
		"White has no king":      {FEN: "4k3/8/8/8/8/8/8/8 w - -"},
		`move "e2e5" is illegal`: {Moves: []engine.Move{"e2e5"}},
		`not "fen4"`:             {Notation: "fen4", FEN: "R-0,0,0,0"},
	} {
		if _, err := newEngine(t).Search(t.Context(), engine.Request{Position: position}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWDLFollowsTheScore(t *testing.T) {
	_, info := think(t, newEngine(t, "UCI_ShowWDL=true"), "startpos moves e2e4 e7e5 g1f3 d8h4", "depth 4")
	if wdl := info.WDL; wdl == nil || wdl.Win < 900 || wdl.Win+wdl.Draw+wdl.Loss != 1000 {
		t.Errorf("a queen ahead, the chances are %+v", wdl)
	}
}

func TestPonderingOutlastsItsLimitsUntilTheHit(t *testing.T) {
	const hitDepth = 8
	for _, limits := range []string{"ponder wtime 1 btime 1", "ponder movetime 0"} {
		req, hit, deepest := request(t, "startpos", limits), make(chan struct{}), 0
		req.PonderHit = hit
		req.OnInfo = func(info engine.Info) {
			if deepest < hitDepth && info.Depth == hitDepth {
				close(hit)
			}
			deepest = info.Depth
		}
		if result, err := newEngine(t).Search(t.Context(), req); err != nil || deepest < hitDepth || result.Ponder == engine.NoMove {
			t.Errorf("%s: %+v at depth %d, %v", limits, result, deepest, err)
		}
	}
}

func TestStopAndCloseEndAnInfiniteSearch(t *testing.T) {
	for _, how := range []string{"stop", "close"} {
		e, req := newEngine(t, "Threads=2"), request(t, "startpos", "infinite depth 1")
		ctx, stop := context.WithCancel(t.Context())
		req.OnInfo = func(info engine.Info) {
			if info.Depth >= 5 && how == "stop" {
				stop()
			} else if info.Depth >= 5 {
				go func() { _ = e.Close() }()
			}
		}
		if result, err := e.Search(ctx, req); err != nil || result.Move == engine.NoMove {
			t.Errorf("%s: %+v, %v", how, result, err)
		}
		if err := e.Ready(ctx); (err != nil) != (how == "close") {
			t.Errorf("after %s, Ready gives %v", how, err)
		}
		stop()
	}
}

func TestOptionsChangeTheSearch(t *testing.T) {
	nodes := func(e *lmr.Engine) int64 {
		_, info := think(t, e, "startpos moves d2d4", "depth 8")
		return info.Nodes
	}
	e := newEngine(t)
	usual := nodes(e)
	for _, option := range e.Identity().Options { // "Clear Hash" among them
		if err := e.SetOption(t.Context(), option.Name, option.Default); err != nil {
			t.Error(err)
		}
	}
	if got := nodes(e); got != usual {
		t.Errorf("%d nodes with the declared defaults, and %d at first", got, usual)
	}
	for _, option := range []string{"lmr=FALSE", "LMRMinDepth=5", "LMRMinMove=9", "History=false", "PVS=false", "MultiPV=2"} {
		if nodes(newEngine(t, option)) == usual {
			t.Errorf("%s changes nothing", option)
		}
	}
}

func TestEvalFileLoadsANetworkAndARefusedOptionChangesNothing(t *testing.T) {
	blank, damaged := filepath.Join(t.TempDir(), "blank.nnue"), filepath.Join(t.TempDir(), "damaged.nnue")
	shape := nnue.Shape{Width: nnue.WidthStep}
	if err := nnue.Quantise(shape, make([]float32, shape.WeightCount())).Save(blank); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(damaged, []byte("not a network"), 0o600); err != nil {
		t.Fatal(err)
	}
	e := newEngine(t, "EvalFile="+blank)
	for _, c := range []struct{ name, value, want string }{
		{"EvalFile", damaged, "damaged.nnue"},
		{"Hash", "0", "from 1 to"},
		{"Contempt", "1", "no option"},
	} {
		if err := e.SetOption(t.Context(), c.name, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
	if got, err := e.Evaluate(engine.Position{FEN: "4k3/p7/8/8/8/8/8/QQ2K3 w - -"}); got != 0 || err != nil {
		t.Errorf("a blank network says %d, %v", got, err)
	}
}

// BenchmarkFirstMove times a new engine's answer when it is given no time at all.
func BenchmarkFirstMove(b *testing.B) {
	for b.Loop() {
		e := lmr.New()
		if _, err := e.Search(b.Context(), engine.Request{Limits: engine.Limits{MoveTime: new(time.Duration)}}); err != nil {
			b.Fatal(err)
		}
		_ = e.Close()
	}
}
