package proxy

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
)

// fallbackHash is the fallback's hash table in MB: small, since it is nearly always idle.
const fallbackHash = "4"

// fallback is the engine in the proxy's own process that moves when no member can.
type fallback struct {
	engine   engine.Engine
	prepared bool
}

// prepare does the fallback's loading, so that a move from it costs no more than its search.
func (f *fallback) prepare(ctx context.Context) {
	if !f.prepared {
		f.prepared = true
		// Whatever fails here shows again in the search, if it matters.
		_ = f.engine.SetOption(ctx, optionHash, fallbackHash)
		_ = f.engine.Ready(ctx)
	}
}

// fallBack ends a round in which no member has a move, in what is left of its time.
func (r *round) fallBack(ctx context.Context) (engine.Result, error) {
	r.dismiss()
	f := &r.committee.fallback
	f.prepare(ctx)
	_ = f.engine.SetOption(ctx, optionChess960, strconv.FormatBool(r.root.spell960))

	req := engine.Request{}
	req.Limits, _ = r.limitsFor(config.Engine{Time: 1}, allowance{time: r.fallbackTime(), share: 1})
	req.Position, req.Limits.SearchMoves = r.root.question(r.root.spell960)
	if r.pondering {
		req.PonderHit = r.request.PonderHit
	}
	var seen lines
	req.OnInfo = func(info engine.Info) {
		if seen.add(info, r.root) > 0 && info.Score != nil && info.Score.Bound == engine.Exact {
			r.stream.report(r, []engine.Info{info})
		}
	}
	result, err := f.engine.Search(ctx, req)
	if err != nil {
		return engine.Result{}, fmt.Errorf("no member has a move, and the fallback failed: %w", err)
	}
	if r.pondering {
		select {
		case <-req.PonderHit:
			r.pondering = false
		default:
		}
	}
	return r.announceUnvoted("no member has a move, so the built-in engine plays", seen.about(result.Move), result.Ponder), nil
}

// fallbackTime returns the fallback's thinking time, or zero for no limit.
func (r *round) fallbackTime() time.Duration {
	// A lone member's budget is the most that it may take, which is too much for a plain move.
	r.timing = allot(r.request.Limits, r.root, r.overhead, false, 1)
	switch {
	case r.timing.budget == 0:
		return 0
	case r.pondering:
		return r.timing.budget
	default:
		return max(r.timeLeft(time.Now()), leastTime)
	}
}
