package setup

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/stats"
)

// The differences in Elo on which a contest turns.
const (
	// closeGap is the most by which a voter may be behind. Members further back outvote their betters.
	closeGap = 150
	// clearGap is a difference that needs no more games, once it is proven. It is also the lead that
	// overturns repute, since very fast games favour a quick engine over a wise one by about as much.
	clearGap = 100
)

const (
	// screenPairs is the length of the first round's bouts: the fewest that can prove a clear gap.
	// Each later round's are twice as long as the last's.
	screenPairs = 4
	// upsetGames is how many games it takes to put out a favourite that has lost the lead.
	upsetGames = 24
	// leastBout is how long a bout may take to load its engines and end its games, however small its share.
	leastBout = 10 * time.Second

	// A move has this part of the budget, within these bounds.
	movesInBudget = 3000
	quickestMove  = 10 * time.Millisecond
	slowestMove   = time.Second
	// mostGamesAtOnce spares the memory of engines with large networks.
	mostGamesAtOnce = 4
)

// contender is an engine that may get a seat.
type contender struct {
	entry config.Engine
	// engine is what it calls itself.
	engine string
	// given says that the user named it or its folder, and named that it was the engine itself.
	given, named bool
	// rank is its place among the known engines, or unranked.
	rank int
	// records holds its score against each that it has played.
	records map[*contender]record
	// upsetBy is the engine of less repute that it has lost the lead to, if any.
	upsetBy *contender
	// beatenBy is the leader that it was proven to be clearly weaker than, if any.
	beatenBy *contender
	// err is why its games could not go on.
	err error
}

// outranks reports whether repute puts c above another. It says nothing of an unknown engine.
func (c *contender) outranks(other *contender) bool {
	return c.rank < other.rank && other.rank != unranked
}

// A contest looks for the strongest of a field, and for those close to it, in very little time.
//
// It begins with the favourite by repute as the leader, and only the leader has opponents. Most are
// proven weaker within a few games and drop out, which leaves the time to those that matter.
type contest struct {
	field    []*contender // by repute
	leader   *contender
	budget   time.Duration
	moveTime time.Duration
}

func newContest(field []*contender, budget time.Duration) *contest {
	slices.SortStableFunc(field, func(a, b *contender) int { return a.rank - b.rank })
	moveTime := max(quickestMove, min((budget/movesInBudget).Round(time.Millisecond), slowestMove))
	leader := field[0]
	// With no games to show its strength, an unknown engine that the user brought is trusted above the native one.
	if last := field[len(field)-1]; budget == 0 && leader.rank >= nativeRank && last.rank == unranked {
		leader = field[slices.IndexFunc(field, func(c *contender) bool { return c.rank == unranked })]
	}
	return &contest{field: field, leader: leader, budget: budget, moveTime: moveTime}
}

// run plays until the budget is spent, ctx ends, or all but the leader have dropped out.
func (c *contest) run(ctx context.Context, play Referee, cores int, show func(spent time.Duration, stage string)) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, c.budget)
	defer cancel()
	for pairs := screenPairs; ctx.Err() == nil && len(c.challengers()) > 0; pairs *= 2 {
		round := c.challengers()
		for i := 0; i < len(round) && ctx.Err() == nil; i++ {
			challenger, from := round[i], time.Since(began)
			share := (c.budget - from) / time.Duration(len(round)-i)
			stage, before := fmt.Sprintf("%s against %s", challenger.entry.Name, c.leader.entry.Name), challenger.records[c.leader]
			show(from, stage)
			c.bout(ctx, play, challenger, max(2*share, leastBout), Bout{
				A: challenger.entry, B: c.leader.entry, Played: before.Total(), Pairs: pairs,
				MoveTime: c.moveTime, Concurrency: min(cores, mostGamesAtOnce),
				Enough: func(score stats.Pairs) bool {
					show(time.Since(began), stage)
					games := before.plus(score)
					return score.Total() > 0 && (time.Since(began)-from >= share || games.provesClearLead() || c.putsOut(challenger, games))
				},
			})
		}
	}
	c.lastLook()
}

// challengers lists those still in the contest. The user's own come first, in case time runs out.
func (c *contest) challengers() (round []*contender) {
	for _, given := range []bool{true, false} {
		for _, next := range c.field {
			if next.given == given && next != c.leader && next.beatenBy == nil && next.err == nil {
				round = append(round, next)
			}
		}
	}
	return round
}

// bout has a challenger play the leader for at most some time, and draws the consequences.
func (c *contest) bout(ctx context.Context, play Referee, challenger *contender, limit time.Duration, bout Bout) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	score, err := play(limited, bout)
	switch {
	case limited.Err() == nil:
		challenger.err = err
	case ctx.Err() == nil && score.Total() == 0:
		challenger.err = fmt.Errorf("no pair of games ended in %v", limit.Round(time.Second))
	}
	total := challenger.records[c.leader].plus(score)
	challenger.records[c.leader], c.leader.records[challenger] = total, total.reversed()

	if c.overturns(challenger, sure) {
		if c.leader.outranks(challenger) {
			c.leader.upsetBy = challenger
		}
		c.leader, challenger = challenger, c.leader
	}
	if c.putsOut(challenger, challenger.records[c.leader]) {
		challenger.beatenBy = c.leader
	}
}

// overturns reports whether a challenger should take the lead. Against repute, that takes proof
// of a clear gap, and the favourite returns if more games undo the proof.
func (c *contest) overturns(challenger *contender, confidence float64) bool {
	switch games := challenger.records[c.leader]; {
	case c.leader.outranks(challenger):
		return games.provesClearLead()
	case challenger.upsetBy == c.leader:
		return !games.reversed().provesClearLead()
	default:
		return games.lead(confidence).low > 0
	}
}

// putsOut reports whether a challenger's games against the leader leave it nothing to play for.
func (c *contest) putsOut(challenger *contender, games record) bool {
	return games.reversed().provesClearLead() && (challenger.upsetBy != c.leader || games.games() >= upsetGames)
}

// lastLook makes do with less proof, now that no more is coming.
func (c *contest) lastLook() {
	best := c.leader
	for _, next := range c.challengers() {
		if c.overturns(next, likely) && next.records[c.leader].lead(likely).low > best.records[c.leader].lead(likely).low {
			best = next
		}
	}
	c.leader = best
}

// isClose reports whether an engine is near enough to the leader to help it. That takes proof,
// unless the user has named it: then its score is enough.
func (c *contest) isClose(other *contender) bool {
	games := other.records[c.leader]
	scoresWell := games.Total() >= screenPairs && games.Estimate().Elo > -closeGap
	return other.beatenBy == nil && other.err == nil && (games.lead(sure).low > -closeGap || other.named && scoresWell)
}
