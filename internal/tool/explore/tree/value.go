package tree

import (
	"math"

	"github.com/quorum/quorum/plugins/engine"
)

// Value is what a position is worth to the side to move, or a move to the side that plays it:
// centipawns on the tree's scale, or beyond those a win by the tables or a mate. More is better.
type Value int

const (
	// mate is the value of having given mate. Each ply before that takes one off.
	mate        Value = 32_000
	longestMate Value = 2_000
	// TableWin is a win that the endgame tables prove, of unknown length.
	TableWin Value = 10_000
	// disagreement is the least lead at which two values count as different opinions.
	disagreement = 35
)

// ValueOf returns the value of an engine's score.
func ValueOf(score engine.Score) Value {
	switch n := Value(score.Value); {
	case !score.Mate:
		return max(-TableWin, min(n, TableWin))
	case n > 0:
		return mate - 2*min(n, longestMate/2) + 1
	default:
		return -mate - 2*max(n, 1-longestMate/2)
	}
}

// Score returns the value as engines write it.
func (v Value) Score() engine.Score {
	switch {
	case !v.IsMate():
		return engine.Score{Value: int(v)}
	case v > 0:
		return engine.Score{Mate: true, Value: int(mate-v+1) / 2}
	default:
		return engine.Score{Mate: true, Value: -int(mate+v+1) / 2}
	}
}

// IsMate reports whether one side mates.
func (v Value) IsMate() bool { return max(v, -v) > mate-longestMate }

// Up returns the value of a move that leads to a position of value v.
func (v Value) Up() Value {
	switch {
	case !v.IsMate():
		return -v
	case v > 0:
		return 1 - v
	default:
		return -v - 1
	}
}

// Down undoes Up.
func (v Value) Down() Value {
	switch {
	case !v.IsMate():
		return -v
	case v > 0:
		return -v - 1
	default:
		return 1 - v
	}
}

// Lead is by how much v is better than other. It counts in centipawns near level, and shrinks
// beyond: +6 against +7 matters less than 0 against +1.
func (v Value) Lead(other Value) float64 {
	const knee, most = 200, 2_000
	squash := func(v Value) float64 { return knee * math.Asinh(float64(max(-most, min(v, most)))/knee) }
	return squash(v) - squash(other)
}

// JustBelow returns a value that loses a tie with v. Between mates there is none, so a mate stays.
func (v Value) JustBelow() Value {
	if v.IsMate() {
		return v
	}
	return v - 1
}

// Exceeds reports whether v is better than other by enough to argue about.
func (v Value) Exceeds(other Value) bool { return v.Lead(other) > disagreement }
