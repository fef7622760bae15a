package proxy

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/proxy/internal/round"
	"github.com/quorum/quorum/voters"
)

// policyFailure is the failure of a strict committee's policy. It ends the committee as a member's does.
type policyFailure struct{ error }

func (f policyFailure) Error() string {
	return "the policy failed, and the committee is strict: " + f.error.Error()
}

func (f policyFailure) Unwrap() []error { return []error{ErrMemberFailed, f.error} }

// policyIn returns the GUI's policy, or else the phase's, or else the file's.
func (c *Committee) policyIn(phase config.Phase) voters.Name {
	return cmp.Or(c.chosenPolicy(), phase.Policy, c.config.Policy, voters.Majority)
}

// chosenPolicy returns the GUI's policy, unless it was chosen under another config and this one lacks it.
func (c *Committee) chosenPolicy() voters.Name {
	if chosen := c.options.Policy(); chosen != "" && slices.Contains(policy.Names(c.config), chosen) {
		return chosen
	}
	return ""
}

// seatVoter gives a round its voter. One that fails follows the master from then on: that is
// reported once, or ends the round if the committee is strict.
func (c *Committee) seatVoter(setup *round.Setup, name voters.Name) {
	var facts *policy.Facts
	if game := setup.Root.Game(); game != nil {
		facts = policy.FactsOf(game.Position())
	}
	voter, reported := c.policies.Voter(name, facts), false
	setup.Policy, setup.Voter = name, voter
	setup.CheckVoter = func() error {
		switch err := voter.Err(); {
		case err != nil && c.config.Strict:
			return policyFailure{err}
		case err != nil && !reported:
			reported = true
			c.env.say("%v; the master decides this move", err)
		}
		return nil
	}
}
