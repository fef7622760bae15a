package proxy

import (
	"cmp"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/voters"
)

// sitting is the committee as it meets on one position: the file's keys, overridden by the
// phase of the game, overridden by the GUI.
type sitting struct {
	members []*member
	master  int // an index of members
	policy  voters.Name
	voter   voters.Voter
}

func (c *Committee) sitting(root *root, now time.Time) sitting {
	var phase config.Phase
	if root.game != nil {
		position := root.game.Position()
		phase = c.config.PhaseAt(position.Occupied().Count(), position.FullmoveNumber())
	}
	s := sitting{members: c.seated(phase, now)}

	for _, name := range []string{c.options.own.value(optionMaster), phase.Master, c.config.Master} {
		if i := slices.IndexFunc(s.members, func(m *member) bool { return m.spec.Name == name }); i >= 0 {
			s.master = i
			break
		}
	}

	s.policy = cmp.Or(voters.Name(c.options.own.value(optionPolicy)), phase.Policy, c.config.Policy, voters.Majority)
	s.voter = voters.New(s.policy, c.config.Settings[s.policy])
	if c.config.TrustMates {
		s.voter = voters.TrustMates(s.voter)
	}
	if c.env.HearAll {
		s.voter = voters.HearAll(s.voter)
	}
	return s
}

// seated returns the phase's members. If all of those are down, the others are better than none.
func (c *Committee) seated(phase config.Phase, now time.Time) []*member {
	if len(phase.Members) == 0 {
		return c.members
	}
	members := slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return !phase.Seats(m.spec.Name) })
	if slices.ContainsFunc(members, func(m *member) bool { return m.standing(now).down == nil }) {
		return members
	}
	return c.members
}
