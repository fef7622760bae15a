// Package lmr is Quorum's own chess engine, named for its late move reductions.
//
// It turns the engine contract's text into positions and limits, and the search's findings back
// into text. The search, the network and its trainer are the packages below it.
package lmr

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr/internal/search"
)

var errClosed = errors.New("the engine is closed")

// Engine is the native engine. It satisfies [engine.Engine].
type Engine struct {
	// alive ends with Close.
	alive context.Context
	close context.CancelFunc
	team  *Team

	// mu is held for the whole of a call, so that Close frees nothing that is in use.
	mu         sync.Mutex
	searcher   *search.Searcher
	syzygyPath string
	overhead   time.Duration
	strength   strength
	chess960   bool
	showWDL    bool
}

// New returns an engine with the default options. It takes its memory when first needed.
func New() *Engine { return newEngine(new(Team)) }

func newEngine(team *Team) *Engine {
	e := &Engine{team: team, searcher: team.searchers.Join(), overhead: defaultOverhead, strength: strength{elo: defaultElo, skill: fullSkill}}
	e.alive, e.close = context.WithCancel(context.Background())
	return e
}

// use runs a call that needs the engine to itself, and open.
func (e *Engine) use(call func() error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.alive.Err() != nil {
		return errClosed
	}
	return call()
}

// Ready takes the memory that the options call for.
func (e *Engine) Ready(context.Context) error {
	return e.use(e.searcher.Prepare)
}

// NewGame forgets what earlier searches learned. After it, a search on one thread that is
// limited by depth or nodes repeats exactly.
func (e *Engine) NewGame(context.Context) error {
	return e.use(func() error {
		e.searcher.Clear()
		return nil
	})
}

// Search finds the best move. If GOMAXPROCS is not above the threads that search, it raises it,
// so that the goroutine that would stop the search never has to wait for a turn.
func (e *Engine) Search(ctx context.Context, req engine.Request) (result engine.Result, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(e.alive, stop)()

	err = e.use(func() error {
		result, err = e.search(ctx, req)
		return err
	})
	return result, err
}

func (e *Engine) search(ctx context.Context, req engine.Request) (engine.Result, error) {
	game, chess960, err := replay(req.Position)
	if err != nil {
		return engine.Result{}, err
	}
	say := speaker{chess960: chess960 || e.chess960, showWDL: e.showWDL}
	var report func(search.Progress)
	if req.OnInfo != nil {
		report = func(p search.Progress) { req.Report(say.info(p)) }
	}

	e.searcher.Options.Handicap = e.strength.handicap()
	e.reportTables(req)
	defer e.reportTables(req)
	found, err := e.searcher.Search(ctx, game, e.limits(req, game.Position()), report)
	if err != nil {
		return engine.Result{}, err
	}
	if len(found.Moves) == 0 {
		req.Report(engine.Info{Score: score(found.Line)})
	}
	return say.result(found.Moves), nil
}

// Close ends any search and frees the engine's memory.
func (e *Engine) Close() error {
	e.close()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.searcher.Close()
	e.dropTables()
	return nil
}

// Evaluate returns the static evaluation of a position, in centipawns for the side to move.
func (e *Engine) Evaluate(position engine.Position) (centipawns int, err error) {
	game, _, err := replay(position)
	if err != nil {
		return 0, err
	}
	err = e.use(func() error {
		centipawns = int(e.searcher.Options.Evaluate(game.Position()))
		return nil
	})
	return centipawns, err
}

// Bench searches a fixed set of positions to a fixed depth with the default options, and passes
// on each position's count of nodes. The counts change only when the search or its network does.
func Bench(ctx context.Context, each func(fen string, nodes int64)) error {
	const depth = 13
	searcher := search.New()
	defer searcher.Close()
	return searcher.Bench(ctx, search.Limits{Depth: depth}, func(p *board.Position, r search.Result) { each(p.FEN(), r.Nodes) })
}
