package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/tool/report"
)

// findings says what the contest found, how sure that is, and what follows from it.
func (s seating) findings() string {
	master := s.leader.entry.Name
	switch {
	case len(s.field) == 1:
		return fmt.Sprintf("%s is the master, and plays by itself on %s.\n", master, count(s.cores, "core"))
	case s.budget == 0:
		return fmt.Sprintf("Nothing was measured, so %s is the master by repute alone, and plays by itself on %s.\n"+
			"To have a vote, an engine must be shown to be close to it.\n", master, count(s.cores, "core"))
	}
	rows := [][]string{{"Engine", "Against", "Games", "Score", "Elo", "Seat"}, {master, "", "", "", "", "master"}}
	for _, next := range slices.Concat(s.voters[1:], s.standby, s.leftOut) {
		rows = append(rows, s.row(next))
	}
	return fmt.Sprintf("Games at %v a move, on one thread. Each range of Elo is 95%% sure at that speed:\n"+
		"an engine that needs more time or a GPU may be far stronger in real play.\n\n%s\n%s", s.moveTime, report.Table{Rows: rows}.String(), s.conclusion())
}

func (s seating) row(c *contender) []string {
	opponent := cmp.Or(c.beatenBy, s.leader)
	seat := s.role(c) + ": " + s.reason(c)
	games := c.records[opponent]
	if games.games() == 0 {
		return []string{c.entry.Name, unknown, unknown, unknown, unknown, seat}
	}
	score := fmt.Sprintf("%.0f%%", 100*games.Estimate().Score)
	return []string{c.entry.Name, opponent.entry.Name, fmt.Sprint(games.games()), score, games.lead(sure).String(), seat}
}

func (s seating) role(c *contender) string {
	switch {
	case slices.Contains(s.voters, c):
		return "votes"
	case slices.Contains(s.standby, c):
		return "standby"
	default:
		return "none"
	}
}

func (s seating) reason(c *contender) string {
	switch {
	case c.err != nil:
		return c.err.Error()
	case !slices.Contains(s.field, c):
		return "not one of yours, so not measured"
	case c.beatenBy != nil:
		return "clearly weaker"
	case c.records[s.leader].games() == 0:
		return "no time to play the master"
	case !s.isClose(c):
		return "not shown to be close"
	case len(s.voters) == 1:
		return "close, but a majority needs three"
	default:
		return "close"
	}
}

func (s seating) conclusion() string {
	master := s.leader.entry.Name
	var text strings.Builder
	if len(s.voters) == 1 {
		fmt.Fprintf(&text, "%s plays by itself on %s: a vote needs two others that are shown to be within %d Elo of it.\n",
			master, count(s.cores, "core"), closeGap)
	} else {
		fmt.Fprintf(&text, "%d members share %s and vote, as each scored no more than %d Elo behind %s.\n"+
			"By itself on all the cores %[4]s may still be stronger: \"quorum calibrate\" compares the two.\n",
			len(s.voters), count(s.cores, "core"), closeGap, master)
	}
	var rivals []string
	for _, next := range s.field {
		if next != s.leader && next.beatenBy == nil && next.records[s.leader].lead(sure).high >= 0 {
			rivals = append(rivals, next.entry.Name)
		}
	}
	if len(rivals) > 0 {
		fmt.Fprintf(&text, "Not proven weaker than %s: %s. A larger --budget tells more.\n", master, strings.Join(rivals, ", "))
	}
	return text.String()
}
