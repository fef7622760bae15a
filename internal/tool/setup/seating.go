package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/voters"
)

// seats is the size of the smallest committee in which a majority can overrule the master.
const seats = 3

const fileHead = `A Quorum committee, written by "quorum init". Edit it, then try it with "quorum check";
"quorum calibrate" measures the members at length, and picks the master and the policy.
Every key: https://github.com/quorum/quorum/blob/main/docs/config.md

`

var keyRemarks = map[string]string{
	"policy":   `"majority" suits three or more voters, and "master" one`,
	"master":   "wins ties, so name the strongest member",
	"threads":  "shared by those who vote, until a GUI sets Threads",
	"parallel": "there are more voters than cores, so they take turns",
	"role":     `says what people play, for reviews and the policies "practical" and "sparring"`,
	"standby":  "plays only if the voters fail, and is heard in analysis",
}

// seating is the committee that a contest has earned.
type seating struct {
	*contest
	cores int
	// voters begins with the master. Those that are left out have no seat.
	voters, standby, leftOut []*contender
	human                    *contender
}

// seat gives the leader the vote, and those close to it if there are enough of them to overrule it.
// The user's own engines stand by, and so do others while there are fewer members than seats.
func (c *contest) seat(cores int, all entrants) seating {
	s := seating{contest: c, cores: cores, voters: []*contender{c.leader}, human: all.human}
	var near, doubtful, beaten []*contender
	for _, next := range c.field {
		switch {
		case next == c.leader:
		case c.isClose(next):
			near = append(near, next)
		case next.beatenBy == nil && next.err == nil:
			doubtful = append(doubtful, next)
		default:
			beaten = append(beaten, next)
		}
	}
	if 1+len(near) >= seats {
		s.voters, near = append(s.voters, near...), nil
	}

	rest := slices.Concat(near, doubtful, beaten, all.unmeasured)
	others := slices.DeleteFunc(slices.Clone(rest), func(c *contender) bool { return c.given })
	free := seats - len(s.voters) - (len(rest) - len(others))
	s.leftOut = others[max(0, min(free, len(others))):]
	s.standby = slices.DeleteFunc(rest, func(c *contender) bool { return slices.Contains(s.leftOut, c) })
	return s
}

// config returns the committee, and the comments that explain it.
func (s seating) config() (config.Config, config.Comments) {
	cfg := config.Config{Policy: voters.Majority, Master: s.leader.entry.Name, Threads: s.cores, Rules: config.Chess}
	if len(s.voters) == 1 {
		cfg.Policy = voters.Master
	}
	if len(s.voters) > s.cores {
		cfg.Parallel = s.cores
	}
	comments := config.Comments{Head: fileHead + s.findings(), Keys: keyRemarks, Members: map[string]string{}}
	for _, seated := range slices.Concat(s.voters, s.standby) {
		entry := seated.entry
		entry.Standby = slices.Contains(s.standby, seated)
		cfg.Engines, comments.Members[entry.Name] = append(cfg.Engines, entry), seated.engine
	}
	if s.human != nil {
		cfg.Human, comments.Members[s.human.entry.Name] = &s.human.entry, s.human.engine
	}
	return cfg, comments
}

// file returns the text of the committee's file at path. Engines without a seat end it, as
// members that are commented out.
func (s seating) file(path string) ([]byte, error) {
	cfg, comments := s.config()
	var spares []string
	for _, spare := range s.leftOut {
		alone, err := config.Marshal(config.Config{Engines: []config.Engine{spare.entry}}, path, config.Comments{})
		if err != nil {
			return nil, err
		}
		spares = append(spares, fmt.Sprintf("Also found: %s\n%sstandby = true\n", spare.engine, alone))
	}
	comments.Foot = strings.Join(spares, "\n")
	return config.Marshal(cfg, path, comments)
}
