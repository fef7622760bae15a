package match

import (
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// ponder is a search on the opponent's time, of the position after the reply that its side expects.
type ponder struct {
	guess board.Move
	hit   chan struct{}
	stop  context.CancelFunc

	// found and fault may be read once done is closed. That may be before the opponent has moved.
	done  chan struct{}
	found search
	fault error
}

// startPonder has the side that has just moved think on the reply that it named. It stays idle if
// it named none, an illegal one, or one that would leave it no move.
func (g *game) startPonder(ctx context.Context) {
	after := *g.board.Position()
	color := after.SideToMove().Other()
	seat := g.seats[color]
	if !seat.side.Ponder || len(g.plies) == 0 || g.lastPly().Ponder == engine.NoMove {
		return
	}
	guess, err := after.ParseUCI(string(g.lastPly().Ponder))
	if err != nil {
		if tell := seat.side.spec.Notify; tell != nil {
			tell("names illegal moves to ponder on; it stays idle after those")
		}
		return
	}
	var answers board.MoveList
	after.Play(guess)
	if after.LegalMoves(&answers); answers.Len() == 0 {
		return
	}

	p := &ponder{guess: guess, hit: make(chan struct{}), done: make(chan struct{})}
	request, patience := g.request(color), g.patience(color)
	request.Position.Moves = slices.Concat(request.Position.Moves, []engine.Move{g.spell(guess)})
	request.Limits.Ponder, request.PonderHit = true, p.hit
	var wanted context.Context
	wanted, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(p.done)
		p.found, p.fault = seat.search(ctx, wanted, request, patience)
	}()
	g.ponders[color] = p
}

// think gets the mover's move: from its ponder if that guessed right, or else from a new search.
// Either way its time counts from the opponent's move.
func (g *game) think(ctx context.Context, mover board.Color) (search, error) {
	var stopping time.Duration
	if p := g.ponders[mover]; p != nil {
		usage, moved := &g.parts[mover].Usage, time.Now()
		usage.Ponders++
		if p.guess == g.lastPly().move {
			usage.PonderHits++
			close(p.hit)
			<-p.done
			p.found.elapsed = max(0, p.found.ended.Sub(moved))
			return p.found, g.endPonder(mover)
		}
		fault := g.endPonder(mover)
		stopping = time.Since(moved)
		if clock := &g.clocks[mover]; fault != nil || clock.runs() && stopping >= clock.allowance() {
			return search{elapsed: stopping}, fault
		}
	}

	// The search is told of a clock from which the stopping has gone. The caller charges both.
	g.clocks[mover].left -= stopping
	request, patience := g.request(mover), g.patience(mover)
	g.clocks[mover].left += stopping
	found, fault := g.seats[mover].search(ctx, context.WithoutCancel(ctx), request, patience)
	found.elapsed += stopping
	return found, fault
}

// endPonder stops a side's ponder, if it has one, and waits until it has answered or failed.
func (g *game) endPonder(color board.Color) (fault error) {
	p := g.ponders[color]
	if p == nil {
		return nil
	}
	g.ponders[color] = nil
	p.stop()
	<-p.done
	return p.fault
}
