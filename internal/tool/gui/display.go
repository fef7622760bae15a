package gui

import (
	"reflect"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

const (
	// lookInterval is how often the tree is read. Some GUIs hang on a flood of lines.
	lookInterval = 100 * time.Millisecond
	// repeatInterval is how often lines that have not changed are shown again, with the time and the nodes.
	repeatInterval = 2 * time.Second
	// wholePatience is how long a set that lacks lines is held back. A deep stored search can leave other moves without a value for long.
	wholePatience = 5 * time.Second
	// linePlies is the longest line that is shown.
	linePlies = 40
)

// display shows a position's values as an engine's lines: in whole sets, best first, at a depth that never falls.
type display struct {
	proxy.Loan
	root analysis.Position
	// lines is how many make a whole set.
	lines int
	began time.Time

	// shown is the last set, and depth and nodes are those that it was shown with.
	shown   []analysis.Line
	shownAt time.Time
	depth   int
	nodes   int64

	mu     sync.Mutex // for reports, which come one at a time
	report func(engine.Info)
}

func newDisplay(loan proxy.Loan, root analysis.Position, report func(engine.Info)) *display {
	return &display{Loan: loan, root: root, lines: min(loan.MultiPV, len(loan.Moves)), began: time.Now(), report: report}
}

// members opens sessions in silence, as the committee has already named any fault of its tables.
func (d *display) members() session.Members {
	return session.Members{Config: d.Config, Notify: func(string) {}}
}

// restricted reports whether the GUI has left some moves out.
func (d *display) restricted() bool { return len(d.Moves) < len(analysis.LegalMoves(&d.root.Board)) }

func (d *display) say(message string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.report(engine.Info{Text: message})
}

// follow shows the tree as it grows. The function that it returns ends that, and shows the last set.
func (d *display) follow(s *session.Session) (stop func()) {
	stopped := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		for ticks := time.Tick(lookInterval); ; {
			d.show(s, false)
			select {
			case <-ticks:
			case <-stopped:
				d.show(s, true)
				return
			}
		}
	})
	return func() {
		close(stopped)
		following.Wait()
	}
}

// show reports the lines if they have changed, or have not been shown for a while.
func (d *display) show(s *session.Session, last bool) {
	set, depth := d.read(s.Tree)
	waited := last || time.Since(d.began) >= wholePatience
	if s.Store.Err() != nil || len(set) < len(d.shown) || len(set) < d.lines && !waited {
		set, depth = d.shown, d.depth
	}
	if len(set) == 0 || reflect.DeepEqual(set, d.shown) && depth <= d.depth && time.Since(d.shownAt) < repeatInterval {
		return
	}
	d.shown, d.shownAt, d.depth = set, time.Now(), max(d.depth, depth, 1)
	work := engine.Info{Depth: d.depth, Time: time.Since(d.began)}
	if s.Runner != nil {
		d.nodes = max(d.nodes, s.Runner.Nodes())
		work.Nodes, work.NPS = d.nodes, int64(float64(d.nodes)/max(work.Time, time.Millisecond).Seconds())
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	for i, line := range set {
		info := work
		info.MultiPV, info.Score, info.PV = i+1, new(line.Score.UCI()), d.spell(line)
		if d.ShowWDL {
			info.WDL = line.WDL
		}
		d.report(info)
	}
}

// read returns the best lines that have a value, and the depth of the deepest search behind the first.
func (d *display) read(tree *value.Tree) (set []analysis.Line, depth int) {
	node := tree.Among(d.root, d.Moves)
	if node.Search != nil && !d.restricted() {
		depth = node.Search.Depth()
	}
	// No move is the best until all have been considered.
	if _, considered := node.Best(); !considered && !node.Moves[len(node.Moves)-1].Known {
		return nil, 0
	}
	for _, move := range node.Moves[:d.lines] {
		if move.Known {
			line, _ := tree.Line(d.root, move, linePlies)
			set = append(set, line)
		}
	}
	return set, max(depth, node.Moves[0].Depth)
}

func (d *display) spell(line analysis.Line) []engine.Move {
	return d.Spell(analysis.Spell(line.PV, true))
}

// result is the start of the best line that was shown, if any was.
func (d *display) result() engine.Result {
	if len(d.shown) == 0 {
		return engine.Result{}
	}
	pv := append(d.spell(d.shown[0]), engine.NoMove)
	return engine.Result{Move: pv[0], Ponder: pv[1]}
}
