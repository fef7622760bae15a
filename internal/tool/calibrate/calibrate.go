// Package calibrate measures a committee's members, and finds the config that they deserve.
//
// It spends a budget of time in stages: the members play each other, they all score positions
// from those games, and each policy plays the strongest member. From openings that no earlier
// stage has seen, the best policy then plays that member alone, and given all of the committee's cores.
package calibrate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// The share of the budget that has been spent when each stage ends. The fresh games take the rest.
const (
	membersEnd = 0.30
	surveyEnd  = 0.38
	heatsEnd   = 0.58
	finalEnd   = 0.68
)

// finalists is how many policies are tried a second time.
const finalists = 2

// calibration is a Plan being carried out.
type calibration struct {
	Plan
	folder *folder
	bar    *progress.Budget
	// identity is the whole committee's, and so has each member's options.
	identity *engine.Identity
	spent    time.Duration // by the stages so far, in this run or an earlier one
}

// measure plays the stages that the folder does not hold yet.
func (c *calibration) measure(ctx context.Context) (*findings, error) {
	f := &findings{moveTime: c.MoveTime, config: allVoting(c.Config)}
	games, err := c.rateMembers(ctx, f)
	if err != nil {
		return nil, err
	}
	if f.survey, err = c.survey(ctx, games); err != nil {
		return nil, err
	}
	for i := range f.config.Engines {
		entry := &f.config.Engines[i]
		entry.Scale = f.survey.Scales[entry.Name].scale()
	}
	f.seatVoters()
	if err := c.tryPolicies(ctx, f); err != nil {
		return nil, err
	}
	if err := c.playFresh(ctx, f); err != nil {
		return nil, err
	}
	f.followAdvice(c.Config)
	return f, nil
}

// rateMembers plays each member against each other, sets the master and the weights, and
// returns the files of those games.
func (c *calibration) rateMembers(ctx context.Context, f *findings) (games []string, err error) {
	members := f.config.Engines
	var meetings []meeting
	for a := range members {
		for b := range a {
			meetings = append(meetings, meeting{a: b, b: a})
		}
	}
	f.members = make([]rating, len(members))
	for i := range meetings {
		m := &meetings[i]
		played, pgn, err := c.play(ctx, stage{c.alone(members[m.a]), c.alone(members[m.b]), memberOpenings, c.share(membersEnd, len(meetings)-i)})
		if err != nil {
			return nil, err
		}
		m.pairs, games = played.Pairs, append(games, pgn)
		f.members[m.a].add(played.Pairs, played.A)
		f.members[m.b].add(reversed(played.Pairs), played.B)
	}
	for i, elo := range fitElo(len(members), meetings) {
		f.members[i].elo, members[i].Weight = elo, weightFor(elo)
	}
	best := slices.IndexFunc(f.members, func(r rating) bool { return r.elo == 0 })
	f.config.Master = members[best].Name
	for _, m := range meetings {
		switch best {
		case m.a:
			f.members[m.b].tooWeak = provesLead(m.pairs, helpfulGap)
		case m.b:
			f.members[m.a].tooWeak = provesLead(reversed(m.pairs), helpfulGap)
		}
	}
	return games, nil
}

// newTrials returns one for each policy but the master's, which is the opponent, and those that are made for playing people.
func newTrials(cfg config.Config) (trials []trial) {
	for _, name := range policy.Names(cfg) {
		if name != voters.Master && !slices.Contains(voters.HumanNames(), name) {
			trials = append(trials, trial{policy: name})
		}
	}
	return trials
}

// tryPolicies plays every policy against the master alone, and the best of them again.
func (c *calibration) tryPolicies(ctx context.Context, f *findings) error {
	f.trials = newTrials(f.config)
	race := func(field []trial, openings int, end float64) error {
		for i := range field {
			played, _, err := c.play(ctx, stage{c.committee(f.config, field[i].policy), c.alone(f.master()), openings, c.share(end, len(field)-i)})
			if err != nil {
				return err
			}
			field[i].add(played)
		}
		slices.SortStableFunc(field, func(a, b trial) int { return cmp.Compare(b.pairs.Estimate().Score, a.pairs.Estimate().Score) })
		return nil
	}
	if err := race(f.trials, heatOpenings, heatsEnd); err != nil {
		return err
	}
	return race(f.trials[:finalists], finalOpenings, finalEnd)
}

// playFresh plays the best policy against the master once more: alone, and with all that the
// committee uses. The trials flatter their winner, which was picked for its luck as well as its
// merit; these games do not.
func (c *calibration) playFresh(ctx context.Context, f *findings) error {
	policy, master := f.trials[0].policy, f.master()
	threads, _ := c.identity.Option(master.Name + "." + member.Threads)
	f.mostThreads = int(max(1, min(threads.Max, math.MaxInt32)))
	var whole player
	whole, f.grant = c.wholeMaster(f.config, master, f.mostThreads)

	opponents, trials := []player{c.alone(master), whole}, []*trial{&f.againstAlone, &f.againstWhole}
	for i, opponent := range opponents {
		tally, _, err := c.play(ctx, stage{c.committee(f.config, policy), opponent, freshOpenings, c.share(1, len(opponents)-i)})
		if err != nil {
			return err
		}
		trials[i].policy = policy
		trials[i].add(tally)
	}
	return nil
}

// share divides what is left of the budget until some part of it is spent.
func (c *calibration) share(end float64, among int) time.Duration {
	return (time.Duration(end*float64(c.Budget)) - c.spent) / time.Duration(among)
}

func reversed(pairs stats.Pairs) stats.Pairs {
	slices.Reverse(pairs[:])
	return pairs
}
