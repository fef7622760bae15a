package proxy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// resource is an option whose value is a total for all members.
type resource struct {
	option string
	most   int64
}

var (
	threads = resource{optionThreads, 4096}
	hash    = resource{optionHash, 1 << 25} // MB
)

// passedOn are the committee's options that go unchanged to every member that declares them.
var passedOn = []string{optionPonder, optionMultiPV, optionSyzygyPath}

// shareOptions tells every member what the GUI's choices mean for it.
func (c *Committee) shareOptions() {
	shares := map[resource][]int64{threads: c.shares(threads), hash: c.shares(hash)}
	for i, m := range c.members {
		// A member's WDL puts its scores on the common scale, whether or not the GUI wants to see it.
		w := wishes{committee: settings{{optionOwnBook, "false"}, {optionShowWDL, "true"}}, overrides: c.overrides(m)}
		// Threads goes first, since engines clear a new hash table with all of their threads.
		for _, r := range []resource{threads, hash} {
			if share := shares[r][i]; share > 0 {
				w.committee = append(w.committee, setting{r.option, strconv.FormatInt(share, 10)})
			}
		}
		for _, name := range passedOn {
			if value, set := c.options.own.lookup(name); set {
				w.committee = append(w.committee, setting{name, value})
			}
		}
		if c.options.chess960() || c.options.gameIs960 {
			w.committee = append(w.committee, setting{optionChess960, "true"})
		}
		m.wish(w)
	}
}

// overrides returns what the GUI has set for a member, alone or with all the others.
func (c *Committee) overrides(m *member) (overrides settings) {
	identity, known := m.introduction()
	for _, given := range c.options.forAll {
		if _, declared := identity.Option(given.name); declared || !known {
			overrides = overrides.with(given.name, given.value)
		}
	}
	for _, given := range c.options.forMember {
		if name, fits := m.unqualify(given.name); fits {
			overrides = overrides.with(name, given.value)
		}
	}
	return overrides
}

// shares divides the GUI's total, less what members fix for themselves, among the others.
// A member's share is 0 if it takes no part, and all are if the GUI has set no total.
func (c *Committee) shares(r resource) []int64 {
	shares := make([]int64, len(c.members))
	left, err := strconv.ParseInt(c.options.own.value(r.option), 10, 64)
	if err != nil {
		return shares
	}
	var sharing []int
	for i, m := range c.members {
		identity, known := m.introduction()
		_, declared := identity.Option(r.option)
		value, fixed := slices.Concat(c.overrides(m), fileSettings(m.spec)).lookup(r.option)
		if fixed {
			amount, _ := strconv.ParseInt(value, 10, 64)
			left -= amount
		} else if declared || !known {
			sharing = append(sharing, i)
		}
	}
	for n, i := range sharing {
		others := int64(len(sharing) - n)
		shares[i] = max((left+others-1)/others, 1)
		left -= shares[i]
	}
	return shares
}

// amount returns how much of a resource a member has under some wishes, if it has the option.
func (m *member) amount(r resource, w wishes) (amount int64, declared bool) {
	identity, _ := m.introduction()
	option, declared := identity.Option(r.option)
	value, set := w.resolve(identity, m.spec, func(string) {}).lookup(r.option)
	if !set {
		value = option.Default
	}
	amount, _ = strconv.ParseInt(value, 10, 64)
	return amount, declared
}

// resourceOption declares a total. Its default is what the members have if nobody sets it.
func (c *Committee) resourceOption(r resource) engine.Option {
	var total int64
	for _, m := range c.members {
		amount, _ := m.amount(r, wishes{})
		total += amount
	}
	return engine.Option{Name: r.option, Type: engine.Spin, Default: strconv.FormatInt(max(1, min(total, r.most)), 10), Min: 1, Max: r.most}
}

// announceShares tells the user the real total, which members' ranges and own settings may change.
func (c *Committee) announceShares(r resource) {
	var total int64
	var parts []string
	for _, m := range c.members {
		m.mu.Lock()
		w := m.wishes
		m.mu.Unlock()
		if amount, declared := m.amount(r, w); declared {
			total += amount
			parts = append(parts, fmt.Sprintf("%s %d", m.spec.Name, amount))
		}
	}
	if len(parts) == 0 {
		c.env.say("no member uses %s", r.option)
		return
	}
	c.env.say("%s: %d in total (%s)", r.option, total, strings.Join(parts, ", "))
}
