package tune

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/results"
)

const (
	// reports is how often in a run the values are shown.
	reports = 20
	// mostShown is how many of them a report has room for.
	mostShown = 24
)

// display shows how a run goes: a bar on a terminal, and everywhere a line now and then.
type display struct {
	log   io.Writer
	bar   *progress.Bar
	state *state
	began time.Time
	// before is the number of games that had been played at that time, and total that at the end.
	before, total int
	warned        bool
}

func newDisplay(log io.Writer, s *state, pairsLeft int) *display {
	d := &display{log: log, bar: progress.NewBar(log, "games"), state: s, began: time.Now(), before: s.games(), total: s.games() + 2*pairsLeft}
	d.bar.Show(0, d.total-d.before)
	return d
}

// show tells of a pair that the state has just learned from.
func (d *display) show(pair results.Pair) {
	for _, game := range pair.Games {
		if forfeited(game) && !d.warned {
			d.warned = true
			d.bar.Clear()
			fmt.Fprintf(d.log, "Warning: a forfeit counts against the side's values. The first is in pair %d: %s\n", pair.Number, game.Reason)
		}
	}
	games := d.state.games()
	if games*reports/d.total > (games-len(pair.Games))*reports/d.total {
		d.bar.Clear()
		speed := float64(games-d.before) / max(time.Since(d.began), time.Millisecond).Minutes()
		fmt.Fprintf(d.log, "%d of %d games, %.0f a minute: %s\n", games, d.total, speed, d.values())
	}
	d.bar.Show(games-d.before, d.total-d.before)
}

func (d *display) values() string {
	var shown []string
	for i, p := range d.state.parameters {
		if i == mostShown {
			shown = append(shown, "…")
			break
		}
		shown = append(shown, fmt.Sprintf("%s %.5g", p.Name, d.state.values[i]))
	}
	return strings.Join(shown, ", ")
}

func (d *display) close() {
	d.bar.Clear()
	if d.state.forfeits > 0 {
		fmt.Fprintf(d.log, "Warning: %d of %d games ended in a forfeit.\n", d.state.forfeits, d.state.games())
	}
}
