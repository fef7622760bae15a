package conformance

import (
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// quickly asks for a move by the limit that a committee uses most.
func quickly() engine.Limits {
	return engine.Limits{MoveTime: new(10 * time.Millisecond)}
}

func after(fen string, moves ...engine.Move) engine.Position {
	return engine.Position{FEN: fen, Moves: moves}
}

// Positions that are in no opening book. No move is legal in both.
const (
	whiteToMove = "r3r1k1/1p3pp1/p1n2n1p/3p4/P2P4/2N2N1P/1P3PP1/R3R1K1 w - - 2 21"
	blackToMove = "r3r1k1/1p3pp1/p1n2n1p/3p4/P2P4/2N2N1P/1P3PP1/R3R1K1 b - - 2 21"
)

// ordinary returns a position with many moves and no end in sight.
func (x *exam) ordinary() engine.Position {
	if x.OtherGame {
		return engine.Position{}
	}
	return after(whiteToMove)
}

// endless returns the limits of a search that is to be stopped. An engine of another game may
// ignore that if it keeps to its time.
func (x *exam) endless() engine.Limits {
	if x.OtherGame {
		return engine.Limits{MoveTime: new(overtime)}
	}
	return engine.Limits{Infinite: true}
}

// checkPositions asks about positions that are reached, or can only be left, by an unusual move.
func checkPositions(x *exam) error {
	for _, position := range []engine.Position{
		{},
		after("", "a2a3", "h7h6", "h2h3"),
		after("5k2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "f8e8"),
		after("8/8/6pp/6pk/7p/7K/6P1/8 w - - 0 1", "g2g4"), // only en passant is legal
		after("8/1P6/8/8/8/K7/7p/k7 w - - 0 1", "b7b8q"),   // only promotions are
	} {
		if _, err := x.play(position, quickly()); err != nil {
			return err
		}
	}
	return nil
}

func checkNoLegalMove(x *exam) error {
	checkmate, stalemate := after("", "f2f3", "e7e5", "g2g4", "d8h4"), after("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")
	for _, position := range []engine.Position{checkmate, stalemate} {
		s := x.begin(x.ctx, position, quickly()).hurry()
		if err := s.await(); err != nil {
			return err
		}
		if s.result.Move != engine.NoMove {
			return s.breach("it played %q with no legal move", s.result.Move)
		}
	}
	_, err := x.play(x.ordinary(), quickly())
	return err
}

// endsAt returns a check that a search ends by itself under these limits.
func endsAt(limits engine.Limits) func(*exam) error {
	return func(x *exam) error { return x.begin(x.ctx, x.ordinary(), limits).finish() }
}

func checkMate(x *exam) error {
	return x.begin(x.ctx, after("", "f2f3", "e7e5", "g2g4"), engine.Limits{Mate: new(1)}).finish()
}

// checkZeroLimits catches an engine that takes a limit of zero for an absent one.
func checkZeroLimits(x *exam) error {
	for _, limits := range []engine.Limits{{Depth: new(0)}, {Nodes: new(int64(0))}, {MoveTime: new(time.Duration(0))}} {
		if err := endsAt(limits)(x); err != nil {
			return err
		}
	}
	return nil
}

func checkSearchMoves(x *exam) error {
	for _, only := range [][]engine.Move{{"e1e6", "e1e7"}, {"c3b5", "c3e4"}} {
		limits := quickly()
		limits.SearchMoves = only
		s, err := x.play(after(whiteToMove), limits)
		if err != nil {
			return err
		}
		if !s.result.Declined && !slices.Contains(only, s.result.Move) {
			return s.breach("it played %s", s.result.Move)
		}
	}
	return nil
}

func checkStop(x *exam) error {
	return x.begin(x.ctx, x.ordinary(), x.endless()).underWay().sendStop().finish()
}

// checkEarlyStop starts a search whose stop has come before it.
func checkEarlyStop(x *exam) error {
	ctx, stop := context.WithCancel(x.ctx)
	stop()
	return x.begin(ctx, x.ordinary(), x.endless()).finish()
}

// checkPonder tries both ends of pondering: the guess was right, or it was wrong.
// It asks as a GUI does, with the option Ponder on and a last move to stand for the guess.
func checkPonder(x *exam) error {
	identity, err := x.identity()
	if err != nil {
		return err
	}
	if option, declared := identity.Option("Ponder"); declared && option.Type == engine.Check {
		if err := x.accepts(option.Name, "true"); err != nil {
			return err
		}
	}
	position, limits := x.ordinary(), quickly()
	guess, err := x.play(position, limits)
	if err != nil || guess.result.Declined {
		return err
	}
	position.Moves, limits.Ponder = []engine.Move{guess.result.Move}, true
	if err := x.begin(x.ctx, position, limits).underWay().sendPonderHit().finish(); err != nil {
		return err
	}
	return x.begin(x.ctx, position, limits).underWay().sendStop().finish()
}

// checkOneResult makes stops cross answers. A second answer to one search, taken for the next
// one's, would be a move of the wrong side.
func checkOneResult(x *exam) error {
	const rounds = 4
	for range rounds {
		if err := x.begin(x.ctx, after(blackToMove), engine.Limits{Depth: new(1)}).underWay().sendStop().await(); err != nil {
			return err
		}
		if _, err := x.play(after(whiteToMove), quickly()); err != nil {
			return err
		}
	}
	return nil
}

// checkReports holds what an engine says beside its move to the position that it was asked about.
func checkReports(x *exam) error {
	s, err := x.play(after(blackToMove), quickly())
	if err != nil {
		return err
	}
	for _, info := range s.heard() {
		if hasLine(info) && !s.legal(info.PV[0]) {
			return s.breach("it reported a line that starts with %q, which is illegal", info.PV[0])
		}
	}
	if reply := s.result.Ponder; reply != engine.NoMove && !s.legal(s.result.Move, reply) {
		return s.breach("it expects the reply %q to %s, which is illegal", reply, s.result.Move)
	}
	// Nobody need listen.
	return x.call("Search without OnInfo", func() error {
		ctx, stop := context.WithTimeout(x.ctx, overtime)
		defer stop()
		_, err := x.Engine.Search(ctx, engine.Request{Limits: quickly()})
		return err
	})
}

// checkClose closes an engine under a search that has just been stopped, and then again.
// How that search ends is the engine's choice.
func checkClose(x *exam) error {
	s := x.begin(x.ctx, x.ordinary(), x.endless()).underWay().sendStop()
	if err := x.Close(); err != nil {
		return err
	}
	if err := x.call("Search, after Close,", func() error { <-s.returned; return nil }); err != nil {
		return err
	}
	return x.call("A second Close", x.Engine.Close)
}
