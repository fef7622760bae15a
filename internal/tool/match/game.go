package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

// maxReason is the most characters of an engine's own words that are kept in a game's record.
const maxReason = 300

var colors = [...]board.Color{board.White, board.Black}

// outcome is White's score in half points.
type outcome int

const (
	blackWins outcome = iota
	drawn
	whiteWins
)

func winFor(color board.Color) outcome {
	if color == board.White {
		return whiteWins
	}
	return blackWins
}

// ending is how a game ended.
type ending struct {
	outcome     outcome
	reason      string
	adjudicated bool
	forfeit     results.Forfeit
	// dropped, if set, is the failure of a link that broke the game off. It then has no outcome.
	dropped error
}

// ply is a move that a side chose, with the search that found it.
type ply struct {
	move board.Move
	search
	// told is its comment, if another machine has played it.
	told string
}

// game referees one game. Its arrays are indexed by colour.
type game struct {
	conditions *results.Conditions
	tables     *syzygy.Tables
	opening    openings.Opening
	seats      [2]*seat

	began       time.Time
	board       *board.Game
	position    engine.Position
	clocks      [2]clock
	ponders     [2]*ponder
	adjudicator adjudicator

	plies []ply
	parts [2]results.Part
	ending
}

// play plays the game to its end. It fails only if ctx ends, a link drops or a side cannot be started.
func (g *game) play(ctx context.Context) error {
	g.setUp()
	var meters [2]func(*results.Usage)
	for color, seat := range g.seats {
		if err := seat.prepare(ctx); err != nil {
			return err
		}
		meters[color] = seat.meter()
	}
	for over := false; !over && ctx.Err() == nil; {
		if g.ending, over = g.over(); !over {
			g.startPonder(ctx)
			g.ending, over = g.playMove(ctx)
		}
	}
	for _, color := range colors {
		// A side that fails in its last ponder owed no move, so the result stands.
		fault := g.endPonder(color)
		meters[color](&g.parts[color].Usage)
		if g.dropped == nil {
			g.dropped = g.seats[color].checkLink(ctx)
		}
		if fault != nil || g.parts[color].Forfeit != "" {
			g.seats[color].vacate()
		}
	}
	return cmp.Or(ctx.Err(), g.dropped) // A search that was cut short has an answer that means nothing.
}

func (g *game) setUp() {
	g.began = time.Now()
	g.board = board.NewGame(g.opening.Start)
	if g.opening.Start != board.Start() {
		g.position.FEN = g.opening.Start.FEN()
	}
	for _, move := range g.opening.Moves {
		g.push(move)
	}
	for color, seat := range g.seats {
		g.clocks[color] = newClock(seat.side.Limits.Clock, g.conditions.Patience.Margin)
	}
	g.adjudicator = adjudicator{rules: g.conditions.AdjudicationInForce()}
}

func (g *game) push(move board.Move) {
	g.board.Push(move)
	g.position.Moves = append(g.position.Moves, g.spell(move))
}

func (g *game) spell(move board.Move) engine.Move {
	return engine.Move(move.UCI(g.conditions.Chess960))
}

func (g *game) lastPly() *ply {
	return &g.plies[len(g.plies)-1]
}

// over says whether the game is over, by the rules, the tables or the scores.
func (g *game) over() (ending, bool) {
	position := g.board.Position()
	switch state := g.board.Outcome(); state {
	case board.Ongoing:
		if end, proven := probe(g.tables, position); proven {
			return end, true
		}
		return g.adjudicator.ruling(position)
	case board.Checkmate:
		winner := position.SideToMove().Other()
		return ending{outcome: winFor(winner), reason: winner.String() + " mates"}, true
	default:
		return ending{outcome: drawn, reason: "Draw by " + state.String()}, true
	}
}

// playMove asks the side to move for its move and plays it, or ends the game by a forfeit.
func (g *game) playMove(ctx context.Context) (ending, bool) {
	position := g.board.Position()
	mover := position.SideToMove()
	found, err := g.think(ctx, mover)
	found.charge(&g.parts[mover].Usage)
	switch err := g.seats[mover].side.blameLink(err); {
	case isDroppedLink(err):
		return ending{dropped: err}, true
	case errors.Is(err, member.ErrHung) && !errors.Is(err, proxy.ErrMemberFailed):
		return g.forfeitBy(results.Hang, err.Error()), true
	case err != nil:
		return g.forfeitBy(results.Crash, "crashes: "+err.Error()), true
	case !g.clocks[mover].spend(found.elapsed):
		return g.forfeitBy(results.Time, "runs out of time"), true
	}
	move, err := position.ParseUCI(string(found.Move))
	if err != nil {
		return g.forfeitBy(results.IllegalMove, fmt.Sprintf("plays the illegal move %q", found.Move)), true
	}
	g.adjudicator.observe(position, found.line.Score)
	g.plies = append(g.plies, ply{move: move, search: found})
	g.push(move)
	return ending{}, false
}

// forfeitBy ends the game by a fault of the side to move.
func (g *game) forfeitBy(fault results.Forfeit, deed string) ending {
	position := g.board.Position()
	mover := position.SideToMove()
	g.parts[mover].Forfeit = fault
	end := ending{outcome: winFor(mover.Other()), reason: fmt.Sprintf("%s %.*s", mover, maxReason, deed), forfeit: fault}
	if fault == results.Time && !position.CanMate(mover.Other()) {
		end.outcome = drawn
		end.reason += ", but " + mover.Other().String() + " cannot mate"
	}
	return end
}

// request is the game so far, with a side's limits.
func (g *game) request(color board.Color) engine.Request {
	request := engine.Request{Position: g.position, Limits: g.limits(color)}
	request.Position.Moves = slices.Clip(request.Position.Moves)
	return request
}

func (g *game) patience(color board.Color) member.Patience {
	return patienceFor(g.seats[color].side.Limits, &g.clocks[color], g.conditions.Patience)
}

// limits are the words of the mover's "go".
func (g *game) limits(mover board.Color) engine.Limits {
	limits := g.seats[mover].side.Limits.PerMove()
	if !g.clocks[mover].runs() {
		return limits
	}
	clocks := g.clocks
	if !clocks[mover.Other()].runs() {
		clocks[mover.Other()] = clocks[mover] // Engines expect two clocks.
	}
	white, black := &clocks[board.White], &clocks[board.Black]
	limits.WhiteTime, limits.WhiteInc = new(white.shown()), results.IfSet(white.control.Increment)
	limits.BlackTime, limits.BlackInc = new(black.shown()), results.IfSet(black.control.Increment)
	limits.MovesToGo = clocks[mover].movesToGo()
	return limits
}

// record gives the game from the side of A, who played this colour.
func (g *game) record(a board.Color) results.Game {
	record := results.Game{Result: results.Loss, Reason: g.reason, A: g.parts[a], B: g.parts[a.Other()]}
	switch g.outcome {
	case drawn:
		record.Result = results.Draw
	case winFor(a):
		record.Result = results.Win
	}
	return record
}
