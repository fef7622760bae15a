package calibrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/report"
	"github.com/quorum/quorum/voters"
)

const (
	// fewestPairs is the least that proves anything: with fewer, the interval itself is a guess.
	fewestPairs = 10
	// helpfulGap is the most Elo by which a member can trail the master, and its vote still help.
	helpfulGap = 150
)

// provesLead reports whether the whole interval of some games lies above a lead of so much Elo.
func provesLead(pairs stats.Pairs, elo float64) bool {
	e := pairs.Estimate()
	return pairs.Total() >= fewestPairs && e.Elo-e.EloMargin > elo
}

// choice is what the fresh games advise.
type choice int

const (
	// masterOnAllCores is proven stronger than the committee.
	masterOnAllCores choice = iota
	// masterAlone did at least as well as the committee, even without its cores.
	masterAlone
	// noGainProven has the committee ahead of the master alone, but within the error.
	noGainProven
	// gainOnOneCore is proven over the master alone, but not over the master on all cores.
	gainOnOneCore
	// gainOnSpareCores is proven over a master that cannot use more threads.
	gainOnSpareCores
	// gainOnAllCores is proven over the master with all that the committee uses.
	gainOnAllCores
)

func (f *findings) choice() choice {
	alone, whole := f.againstAlone.pairs, f.againstWhole.pairs
	canGrow := f.mostThreads > threadsOf(f.master())
	switch {
	case canGrow && provesLead(reversed(whole), 0):
		return masterOnAllCores
	case alone.Estimate().Elo <= 0:
		return masterAlone
	case provesLead(whole, 0):
		return gainOnAllCores
	case !provesLead(alone, 0):
		return noGainProven
	case canGrow:
		return gainOnOneCore
	default:
		return gainOnSpareCores
	}
}

// seatVoters leaves out of the trials the members that are proven too weak to help. If that would
// leave the master alone, all sit: the trials then show whether their advice is worth anything.
func (f *findings) seatVoters() {
	for i, r := range f.members {
		f.setStandby(i, r.tooWeak)
	}
	if len(voting(f.config)) == 1 {
		f.config = allVoting(f.config)
	}
}

// setStandby spares the master, and that of any phase.
func (f *findings) setStandby(i int, standby bool) {
	entry := &f.config.Engines[i]
	leadsPhase := slices.ContainsFunc(f.config.Phases, func(p config.Phase) bool { return p.Master == entry.Name && len(p.Members) == 0 })
	entry.Standby = standby && entry.Name != f.config.Master && !leadsPhase
}

// followAdvice makes the config the player that the fresh games favour. Original is the user's.
func (f *findings) followAdvice(original config.Config) {
	choice := f.choice()
	if choice != masterOnAllCores && choice != masterAlone {
		f.config.Policy = f.againstAlone.policy
		return
	}
	f.config.Policy = voters.Master
	for i, entry := range f.config.Engines {
		f.setStandby(i, choice == masterOnAllCores || f.members[i].tooWeak || original.Engines[i].Standby)
		if choice != masterOnAllCores || entry.Name != f.config.Master {
			continue
		}
		// The committee's total is the better place, as a GUI can override it.
		if roster.Settings(entry.Options).Has(member.Threads) {
			f.config.Engines[i] = withThreads(entry, max(threadsOf(entry), f.grant.threads))
		} else {
			f.config.Threads = max(f.config.Threads, f.grant.threads)
		}
	}
}

// conclusion gives the fresh games, and the advice that follows from them.
func (f *findings) conclusion() string {
	var text strings.Builder
	alone, whole, master := f.againstAlone, f.againstWhole, f.config.Master
	fmt.Fprintf(&text, "Verdict: in %d fresh games, %s scored %s Elo against %s alone,\nwith %s of CPU a move against %s.\n",
		2*alone.pairs.Total(), alone.policy, report.ShortElo(alone.pairs), master, alone.own.perMove(), alone.other.perMove())
	given := fmt.Sprintf("on all %d of the committee's cores", f.grant.cores)
	if f.grant.lack != "" {
		given = fmt.Sprintf("given as much CPU in time, since %s", f.grant.lack)
	}
	fmt.Fprintf(&text, "In %d more, it scored %s Elo against %s %s,\nwith %s of CPU a move against %s.\n",
		2*whole.pairs.Total(), report.ShortElo(whole.pairs), master, given, whole.own.perMove(), whole.other.perMove())
	if own, other := alone.own.forfeits+whole.own.forfeits, alone.other.forfeits+whole.other.forfeits; own+other > 0 {
		fmt.Fprintf(&text, "Forfeits: %d by the committee, %d by %s. Try \"quorum check\".\n", own, other, master)
	}
	fmt.Fprintf(&text, advice[f.choice()]+"\n", master)
	return text.String()
}

// advice is what the user is told. Its one argument is the master's name.
var advice = map[choice]string{
	masterOnAllCores: "On these games %s alone is the better choice, so it gets the cores and the others are on standby.",
	masterAlone:      "On these games %s alone is the better choice, so the policy is \"master\": the others only advise.",
	noGainProven:     "No gain is proven. Until a larger budget proves one, %s alone is the better choice.",
	gainOnOneCore: "The committee gains only by its cores: no gain is proven over %[1]s with the same.\n" +
		"Until a larger budget proves one, %[1]s alone on those cores is the better choice.",
	gainOnSpareCores: "The committee is the stronger, if each member has a core: %s cannot use more threads.",
	gainOnAllCores:   "The committee is the stronger, even when %s is given all that it uses.",
}
