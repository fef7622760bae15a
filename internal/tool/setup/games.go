package setup

import (
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/proxy"
)

// openingSeed shuffles the built-in suite.
const openingSeed = 1

// brisk ends games in about half the moves that a match allows. With so little time, more games
// tell more than surer ones.
var brisk = results.Adjudication{DrawAfter: 25, DrawMoves: 4, DrawScore: 25, ResignMoves: 2, ResignScore: 300}

// Bout is some games between two engines.
type Bout struct {
	A, B config.Engine
	// Played is the number of pairs that the two have played before, whose openings must not recur.
	Played      int
	Pairs       int
	MoveTime    time.Duration
	Concurrency int
	// Enough is asked before each pair with A's score so far, one call at a time.
	Enough func(stats.Pairs) bool
}

// Referee plays a bout, and returns A's score. With an error it returns the score so far.
type Referee func(context.Context, Bout) (stats.Pairs, error)

// MatchReferee plays bouts with the rules of a match, and one thread for each side.
func MatchReferee(env proxy.Environment) Referee {
	return func(ctx context.Context, bout Bout) (stats.Pairs, error) {
		var sides [2]*match.Side
		for i, entry := range []config.Engine{bout.A, bout.B} {
			side, err := match.MemberSide(env, config.Config{Threads: 1}, entry)
			if err != nil {
				return stats.Pairs{}, err
			}
			side.Limits, sides[i] = results.Limits{MoveTime: bout.MoveTime}, side
		}
		suite := match.Shuffle(openings.Builtin(), openingSeed)
		used := bout.Played % len(suite)
		tally, err := match.Duel{
			A: sides[0], B: sides[1], Openings: slices.Concat(suite[used:], suite[:used]), Adjudication: &brisk,
			Pairs: bout.Pairs, Concurrency: bout.Concurrency,
			Enough: func(games *results.Tally) bool { return bout.Enough(games.Pairs) },
		}.Play(ctx)
		return tally.Pairs, err
	}
}
