package calibrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/report"
	"github.com/quorum/quorum/voters"
)

// findings are the measurements, and the config that follows from them.
type findings struct {
	config   config.Config
	moveTime time.Duration
	members  []rating
	survey   survey
	trials   []trial // the best first

	// The fresh games are against the master alone, and against it with the grant.
	againstAlone, againstWhole trial
	grant                      grant
	// mostThreads is how many the master declares that it can use.
	mostThreads int
}

// cost sums what a side has used.
type cost struct {
	cpu             time.Duration
	moves, forfeits int
	firstForfeit    string
}

func (c *cost) add(side results.SideTally) {
	c.cpu, c.moves = c.cpu+side.CPU, c.moves+side.Moves
	c.firstForfeit = cmp.Or(c.firstForfeit, side.FirstForfeit)
	for _, count := range side.Forfeits {
		c.forfeits += count
	}
}

func (c cost) perMove() string {
	return fmt.Sprintf("%.1f ms", float64(c.cpu)/float64(time.Millisecond)/float64(max(c.moves, 1)))
}

// rating is a member's record against the others.
type rating struct {
	elo   float64
	pairs stats.Pairs
	cost  cost
	// tooWeak says that its games with the master prove it too far behind to help.
	tooWeak bool
}

func (r *rating) add(pairs stats.Pairs, side results.SideTally) {
	r.pairs = sum(r.pairs, pairs)
	r.cost.add(side)
}

// trial is a policy's record against the master.
type trial struct {
	policy     voters.Name
	pairs      stats.Pairs
	own, other cost
}

func (t *trial) add(tally results.Tally) {
	t.pairs = sum(t.pairs, tally.Pairs)
	t.own.add(tally.A)
	t.other.add(tally.B)
}

func sum(a, b stats.Pairs) stats.Pairs {
	for i := range a {
		a[i] += b[i]
	}
	return a
}

func (f *findings) master() config.Engine {
	return f.config.Engines[slices.IndexFunc(f.config.Engines, func(e config.Engine) bool { return e.Name == f.config.Master })]
}

// String gives the findings as tables, and then the advice.
func (f *findings) String() string {
	var text strings.Builder
	rows := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)

	fmt.Fprintf(rows, "Each engine had %v a move. Intervals are 95%%.\n\n", f.moveTime)
	fmt.Fprintln(rows, "Member\tGames\tAgainst the rest\tElo\tWeight\tScale\tOffset\tCPU a move\tForfeits")
	for i, member := range f.config.Engines {
		r, scale := f.members[i], "-\t-"
		if member.Scale != (voters.Scale{}) {
			scale = fmt.Sprintf("%d\t%d", int(member.Scale.Lead), int(member.Scale.Offset))
		}
		fmt.Fprintf(rows, "%s\t%d\t%s\t%.0f\t%g\t%s\t%s\t%d\n",
			member.Name, 2*r.pairs.Total(), report.ShortElo(r.pairs), r.elo, member.Weight, scale, r.cost.perMove(), r.cost.forfeits)
	}

	for i, member := range f.config.Engines {
		if member.Standby && f.members[i].tooWeak {
			fmt.Fprintf(rows, "%s is on standby: its games put it over %d Elo behind %s.\n", member.Name, helpfulGap, f.config.Master)
		}
	}

	percent := func(count int) int { return 100 * count / max(f.survey.Positions, 1) }
	fmt.Fprintf(rows, "\nSame move, in %d positions:\nall\t%d%%\n", f.survey.Positions, percent(f.survey.Unanimous))
	for a, agreed := range f.survey.Agreed {
		for b := a + 1; b < len(agreed); b++ {
			fmt.Fprintf(rows, "%s and %s\t%d%%\n", f.config.Engines[a].Name, f.config.Engines[b].Name, percent(agreed[b]))
		}
	}

	fmt.Fprintf(rows, "\nPolicy\tGames\tAgainst %s\tCPU a move\n", f.config.Master)
	for _, t := range f.trials {
		fmt.Fprintf(rows, "%s\t%d\t%s\t%s\n", t.policy, 2*t.pairs.Total(), report.ShortElo(t.pairs), t.own.perMove())
	}
	_ = rows.Flush() // It writes to memory.
	for _, t := range f.trials {
		if t.own.forfeits > 0 {
			fmt.Fprintf(&text, "%s forfeited %d of its games (first: %s)\n", t.policy, t.own.forfeits, t.own.firstForfeit)
		}
	}
	return text.String() + "\n" + f.conclusion()
}

// marshal returns the text of the calibrated config, for a file at path.
func (f *findings) marshal(path string) ([]byte, error) {
	return config.Marshal(f.config, path, config.Comments{
		Head: "A Quorum committee, written by \"quorum calibrate\".\n\n" + f.String(),
		Keys: map[string]string{
			"master": "the strongest member",
			"weight": "its odds against the strongest",
			"scale":  "the lead in centipawns at which it scores 75%",
			"offset": "its score in a level position",
		},
	})
}
