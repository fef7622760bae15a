package match

import (
	"errors"
	"time"

	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/textfile"
)

const (
	// DefaultGames is the length of a match that has no sequential test, and of a null test.
	DefaultGames = 100
	// MaxGames is the length of the longest match.
	MaxGames = 2 * results.MaxPairs
)

var (
	// DefaultClock applies when no limit is given at all.
	DefaultClock = results.TimeControl{Base: 2 * time.Second, Increment: 20 * time.Millisecond}
	// DefaultAdjudication ends games that both sides have long called level or decided.
	DefaultAdjudication = results.Adjudication{DrawAfter: 35, DrawMoves: 8, DrawScore: 15, ResignMoves: 3, ResignScore: 600}
	// DefaultPatience has a long grace, since some sound engines take a second to answer "stop".
	DefaultPatience = results.Patience{Margin: 100 * time.Millisecond, Stall: 30 * time.Second, Grace: 2 * time.Second}
)

// UsageError is a mistake in the settings, and not a failure of an engine or a file.
type UsageError struct{ error }

// Settings are a match as the user asks for it.
type Settings struct {
	A, B Entry
	// Limits are for a side that has none of its own.
	Limits results.Limits
	// Ponder lets both sides think on the opponent's time.
	Ponder bool

	// Games is the length, or zero for the default.
	Games int
	SPRT  *stats.SPRT
	// Null first plays B against itself.
	Null        bool
	Shard       Shard
	Concurrency int
	// Pool, if set, has its workers play the games.
	Pool *pool.Pool

	// Openings is an EPD or PGN file, or empty for a built-in suite.
	Openings string
	Encoding *textfile.Encoding
	Seed     uint64
	Chess960 bool
	Odds     results.Odds

	Adjudication results.Adjudication
	// Syzygy lists folders of endgame tables, which adjudicate what they cover.
	Syzygy   string
	Patience results.Patience

	// Out and PGN are the files for the results and the games. Either may be empty.
	Out, PGN string
}

// shareLimits gives each side its limits, and its leave to ponder.
func (s *Settings) shareLimits() error {
	var none results.Limits
	if s.Limits == none && s.A.Limits == none && s.B.Limits == none {
		s.Limits.Clock = DefaultClock
	}
	for _, side := range []*Entry{&s.A, &s.B} {
		side.Ponder = side.Ponder || s.Ponder
		if side.Limits == none {
			side.Limits = s.Limits
		}
		if side.Limits == none {
			return UsageError{errors.New("only one side has a limit: give the other --tc, --movetime, --nodes or --depth")}
		}
	}
	return nil
}

// checkConflicts refuses flags that do not go together.
func (s *Settings) checkConflicts() error {
	switch {
	case s.Out != "" && s.Out == s.PGN:
		return UsageError{errors.New("--out and --pgn need different files")}
	case s.Odds != "" && s.Chess960:
		return UsageError{errors.New("--odds takes a piece off its usual square, so it does not go with --chess960")}
	case s.Odds != "" && s.Null:
		return UsageError{errors.New("--null needs level games, so it does not go with --odds")}
	default:
		return nil
	}
}

// pairs gives the lengths of the match and of its null test.
func (s *Settings) pairs() (main, null int) {
	games, nullGames := s.Games, s.Games
	switch {
	case s.Games == 0 && s.SPRT != nil:
		games, nullGames = MaxGames, DefaultGames
	case s.Games == 0:
		games, nullGames = DefaultGames, DefaultGames
	case s.SPRT != nil:
		nullGames = min(s.Games, DefaultGames)
	}
	return games / 2, nullGames / 2
}
