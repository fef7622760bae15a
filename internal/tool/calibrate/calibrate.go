// Package calibrate measures a committee's members, and finds the config that they deserve.
//
// It spends a budget of time in stages: the members play each other, they all score positions
// from those games, each policy plays the strongest member, and the best policy plays it again
// from openings that no earlier stage has seen.
package calibrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/voters"
)

// The share of the budget that has been spent when each stage ends. The verdict takes the rest.
const (
	membersEnd = 0.30
	surveyEnd  = 0.38
	heatsEnd   = 0.60
	finalEnd   = 0.72
)

// finalists is how many policies are tried a second time.
const finalists = 2

// Each kind of game has its own part of the opening suite.
const (
	memberOpenings = iota
	heatOpenings
	finalOpenings
	verdictOpenings
	openingParts
)

// calibration is a Plan being carried out.
type calibration struct {
	Plan
	folder *Folder
	spent  time.Duration // by the stages so far, in this run or an earlier one
}

// Run carries out what the folder does not hold yet, and returns the findings.
func Run(ctx context.Context, plan Plan, folder *Folder) (*Findings, error) {
	switch {
	case plan.Config.Rules != config.Chess:
		return nil, errors.New("calibration plays games, so it needs the rules of chess")
	case len(plan.Config.Engines) < 2:
		return nil, errors.New("the committee has one member, so there is nothing to calibrate")
	}
	if _, err := match.CommitteeSide(plan.Environment, "", plan.Config); err != nil {
		return nil, err
	}
	if err := folder.create(); err != nil {
		return nil, err
	}
	plan.fillIn()
	c := &calibration{Plan: plan, folder: folder}
	findings := &Findings{moveTime: plan.MoveTime, config: plan.Config}
	findings.config.Engines = slices.Clone(plan.Config.Engines)

	games, err := c.rateMembers(ctx, findings)
	if err != nil {
		return nil, err
	}
	if findings.survey, err = c.survey(ctx, games); err != nil {
		return nil, err
	}
	for i := range findings.config.Engines {
		member := &findings.config.Engines[i]
		member.Scale = findings.survey.Scales[member.Name].scale()
	}
	if err := c.tryPolicies(ctx, findings); err != nil {
		return nil, err
	}
	return findings, c.judge(ctx, findings)
}

// rateMembers plays each member against each other, sets the master and the weights, and
// returns the files of those games.
func (c *calibration) rateMembers(ctx context.Context, f *Findings) (games []string, err error) {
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
		played, err := c.play(ctx, c.alone(members[m.a]), c.alone(members[m.b]), memberOpenings, c.share(membersEnd, len(meetings)-i))
		if err != nil {
			return nil, err
		}
		m.pairs, games = played.Pairs, append(games, played.games)
		f.members[m.a].add(played.Pairs, played.A)
		f.members[m.b].add(reversed(played.Pairs), played.B)
	}
	for i, elo := range fitElo(len(members), meetings) {
		f.members[i].elo, members[i].Weight = elo, weightFor(elo)
	}
	f.config.Master = members[slices.IndexFunc(f.members, func(r rating) bool { return r.elo == 0 })].Name
	return games, nil
}

// tryPolicies plays every policy against the master alone, and the best of them again.
func (c *calibration) tryPolicies(ctx context.Context, f *Findings) error {
	for _, policy := range voters.Names() {
		if policy != voters.Master { // That is the opponent.
			f.trials = append(f.trials, trial{policy: policy})
		}
	}
	race := func(field []trial, openings int, end float64) error {
		for i := range field {
			played, err := c.play(ctx, c.committee(f.config, field[i].policy), c.alone(f.master()), openings, c.share(end, len(field)-i))
			if err != nil {
				return err
			}
			field[i].add(played.Tally)
		}
		slices.SortStableFunc(field, func(a, b trial) int { return cmp.Compare(b.pairs.Estimate().Score, a.pairs.Estimate().Score) })
		return nil
	}
	if err := race(f.trials, heatOpenings, heatsEnd); err != nil {
		return err
	}
	return race(f.trials[:finalists], finalOpenings, finalEnd)
}

// judge plays the best policy against the master alone once more. The trials flatter their
// winner, which was picked for its luck as well as its merit; these games do not.
func (c *calibration) judge(ctx context.Context, f *Findings) error {
	f.verdict.policy = f.trials[0].policy
	side := c.committee(f.config, f.verdict.policy)
	side.purpose = "Verdict: "
	played, err := c.play(ctx, side, c.alone(f.master()), verdictOpenings, c.share(1, 1))
	if err != nil {
		return err
	}
	f.verdict.add(played.Tally)
	if f.config.Policy = f.verdict.policy; f.verdict.pairs.Estimate().Elo <= 0 {
		f.config.Policy = voters.Master
	}
	return nil
}

// share divides what is left of the budget until some part of it is spent.
func (c *calibration) share(end float64, among int) time.Duration {
	return (time.Duration(end*float64(c.Budget)) - c.spent) / time.Duration(among)
}

// entrant is a side of a calibration game.
type entrant struct {
	name, purpose string
	config        config.Config
	moveTime      time.Duration
}

func (c *calibration) alone(member config.Engine) entrant {
	member.Weight, member.Scale = 1, voters.Scale{}
	cfg := config.Config{Path: c.Config.Path, Policy: voters.Master, Master: member.Name, Rules: config.Chess, Engines: []config.Engine{member}}
	return entrant{name: member.Name, config: cfg, moveTime: c.MoveTime}
}

// committee has its members take turns, so that each has a core to itself, and gives it the
// time with which each of them thinks as long as an engine alone.
func (c *calibration) committee(cfg config.Config, policy voters.Name) entrant {
	cfg.Policy, cfg.Parallel, cfg.Log = policy, 1, ""
	turns := float64(len(cfg.Engines)) / voters.New(policy, cfg.Settings[policy]).Pace().Typical
	return entrant{name: fmt.Sprintf("policy %s", policy), config: cfg, moveTime: time.Duration(turns * float64(c.MoveTime)).Round(time.Millisecond)}
}

func reversed(pairs stats.Pairs) stats.Pairs {
	slices.Reverse(pairs[:])
	return pairs
}
