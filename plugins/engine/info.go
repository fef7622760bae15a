package engine

import (
	"fmt"
	"time"
)

// Info is a report from a search in progress. A field that is zero was not reported.
type Info struct {
	Depth    int
	SelDepth int
	// MultiPV is the rank of this line, from 1. Zero also means the best line.
	MultiPV int
	Score   *Score
	WDL     *WDL
	Nodes   int64
	NPS     int64
	// HashFull is the used part of the hash table, in thousandths.
	HashFull int
	TBHits   int64
	Time     time.Duration
	// PV is the line that the engine expects.
	PV []Move
	// Text is a message for the user: UCI's "info string".
	Text string
	// Likely is what people play here, from an engine that models them. The moves may come in one
	// report or in several, and their shares need not add up to 1.
	Likely []MoveShare
}

// MoveShare is a move, and the part of all players who choose it: from 0 to 1.
type MoveShare struct {
	Move  Move    `json:"move"`
	Share float64 `json:"share"`
}

// Score is a position's value for the side to move, on the reporting engine's own scale.
type Score struct {
	// Value is in centipawns or, if Mate is set, in moves to mate: zero or less when being mated.
	Value int
	Mate  bool
	Bound Bound
}

// String gives the score as people write it: "+0.31", "#3" or "#-2".
func (s Score) String() string {
	if s.Mate {
		return fmt.Sprintf("#%d", s.Value)
	}
	return fmt.Sprintf("%+.2f", float64(s.Value)/100)
}

// Bound says whether a score is exact or only one side of the truth.
type Bound uint8

// The kinds of score.
const (
	Exact      Bound = iota
	LowerBound       // the true score is at least this
	UpperBound       // the true score is at most this
)

// WDL is the chance of each result for the side to move, in thousandths.
type WDL struct {
	Win, Draw, Loss int
}
