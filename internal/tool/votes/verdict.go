package votes

import (
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/plugins/engine"
)

// verdict is the judge's part of the findings: mean losses in Win%, over the disputes.
type verdict struct {
	judge, limits string
	unjudged      int

	played, replayed stats.Mean
	// gain is the played move's loss less the replayed one's. The two are paired, so its interval is the narrowest.
	gain    stats.Mean
	members map[string]stats.Mean
}

func newVerdict(j *Judge) verdict {
	return verdict{judge: j.Engine, limits: j.Limits.String(), members: map[string]stats.Mean{}}
}

func (v *verdict) add(d dispute, losses map[engine.Move]float64) {
	v.played.Add(losses[d.Played])
	v.replayed.Add(losses[d.Replayed])
	v.gain.Add(losses[d.Played] - losses[d.Replayed])
	for name, move := range d.Proposals {
		mean := v.members[name]
		mean.Add(losses[move])
		v.members[name] = mean
	}
}

// namedLoss is the mean loss of a rule or a member.
type namedLoss struct {
	name string
	stats.Mean
}

// rules returns the loss of the moves in the log, and of the replay's if there is one.
func (f *findings) rules() []namedLoss {
	rules := []namedLoss{{"played", f.verdict.played}}
	if f.replay != nil {
		rules = append(rules, namedLoss{"replayed", f.verdict.replayed})
	}
	return rules
}

// judgedMembers returns the loss of each member that had a proposal in a dispute.
func (f *findings) judgedMembers() (members []namedLoss) {
	for _, m := range f.Members {
		if mean, judged := f.verdict.members[m.name]; judged {
			members = append(members, namedLoss{m.name, mean})
		}
	}
	return members
}
