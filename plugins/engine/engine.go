// Package engine is the contract between Quorum and anything that plays chess.
//
// A wrapped UCI binary, a plugin and the committee itself all satisfy [Engine].
// Positions and moves travel as UCI text, so the contract holds no rules of the game.
package engine

import "context"

// Engine searches positions.
//
// Callers make one call at a time, except for Close. Package enginetest tests an implementation.
type Engine interface {
	// Identity says who the engine is and which options it has.
	Identity() Identity

	// SetOption sets a declared option, named in any case. Any other name, or a value that the
	// option cannot take, is an error: see [Identity.Option] and [Option.Normalize].
	// A button's value is empty. A string is any bytes without a line break: paths need not be UTF-8.
	SetOption(ctx context.Context, name, value string) error

	// Ready returns once the engine can search at once. Slow loading belongs here.
	Ready(ctx context.Context) error

	// NewGame forgets what earlier searches learned.
	NewGame(ctx context.Context) error

	// Search thinks until it reaches a limit or ctx ends, and returns exactly one result or error.
	//
	// The end of ctx is UCI's "stop", not a failure: Search returns its best move so far, even
	// if ctx ended before the call. It may return early from an infinite or pondering search
	// when there is nothing left to find; the caller holds the move back as UCI demands.
	Search(ctx context.Context, req Request) (Result, error)

	// Close frees the engine. It may be called more than once, and while a call whose ctx has
	// ended is still returning.
	Close() error
}

// Identity is an engine's answer to "uci".
type Identity struct {
	Name    string
	Author  string
	Options []Option
}

// Request is one search.
type Request struct {
	Position Position
	Limits   Limits

	// PonderHit is closed when the opponent plays the move that a pondering search assumed.
	// The limits apply from that moment. It is nil unless Limits.Ponder is set.
	PonderHit <-chan struct{}

	// OnInfo, if set, receives progress: one call at a time, and none after Search returns.
	// It must not block, and may keep what it is given. Engines call it through Report.
	OnInfo func(Info)
}

// Report passes progress to whoever asked for the search.
func (r Request) Report(info Info) {
	if r.OnInfo != nil {
		r.OnInfo(info)
	}
}

// Result is the end of a search.
type Result struct {
	// Move is the move to play, or NoMove when the position has no legal move.
	Move Move
	// Ponder is the expected reply, or NoMove.
	Ponder Move
	// Declined says that the engine has nothing to say about this position, as a book that lacks it.
	// Move is then NoMove. In a committee it abstains, and is not at fault.
	Declined bool
	// Vote says how a committee chose. It is nil for a single engine.
	Vote *Vote
}
