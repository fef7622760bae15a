package engine

import "time"

// Limits are the words of UCI's "go". A nil limit is absent, which differs from zero.
// A search ends at the first limit that it reaches; with none, it runs until stopped.
type Limits struct {
	// WhiteTime and BlackTime are what remains on the clocks.
	WhiteTime, BlackTime *time.Duration
	// WhiteInc and BlackInc are added to the clocks after each move.
	WhiteInc, BlackInc *time.Duration
	// MovesToGo counts the moves until the clocks are refilled.
	MovesToGo *int
	// MoveTime is the time for this move.
	MoveTime *time.Duration
	// Depth is the depth to search, in plies.
	Depth *int
	// Nodes is the number of nodes to search.
	Nodes *int64
	// Mate ends the search at a mate in this many moves or fewer.
	Mate *int
	// Infinite searches until stopped, whatever the other limits say.
	Infinite bool
	// Ponder searches on the opponent's time, until Request.PonderHit.
	Ponder bool
	// SearchMoves, if any, are the only moves to consider.
	SearchMoves []Move
	// Extra holds the words that Quorum does not know, in order, such as "rtime", "900".
	Extra []string
}
