package member

import (
	"cmp"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// DefaultGrace is how long an engine may ignore "stop". Some sound ones take a second.
	DefaultGrace = 2 * time.Second
	// leastSilence is how long an engine may say nothing in a search that time does not limit.
	// Deep iterations are slow, so it may also be silent for twice as long as it had searched.
	leastSilence = 10 * time.Second
	// errorSilence is how long it may say nothing after reporting an error.
	errorSilence = time.Second
	// slowDepthTime is when the user hears of an engine that has not come halfway to its depth.
	slowDepthTime = 10 * time.Second

	// nodeSlack is how far past a node limit an engine may report. Engines look at the limit only
	// now and then, and a stop that raced with theirs would keep results from repeating.
	nodeSlack = 4096
	// A search for a mate in n moves is given up past depth 4n+8: twice its plies, and some to spare.
	mateDepthPerMove = 4
	mateDepthSpare   = 8
)

// Patience says when a search that does not end by itself is ended.
type Patience struct {
	// StopAfter, if set, is when it is told to stop. It counts from the asking, or from the ponder hit.
	StopAfter time.Duration
	// Stall, if set, is how long it may go without more depth or nodes when StopAfter is not set.
	// Without either, a search that is limited by depth, nodes or mate is stopped after a long silence.
	Stall time.Duration
	// Grace is how long it then has to answer, before it is killed. Zero means [DefaultGrace].
	Grace time.Duration
	// MayIgnoreStop lets an engine that is stopped early search on to its limits. The grace counts from there.
	MayIgnoreStop bool
}

// Counted reports whether limits end a search by something other than time.
func Counted(limits engine.Limits) bool {
	return limits.Depth != nil || limits.Nodes != nil || limits.Mate != nil
}

// watch holds one search to its limits, which the engine may ignore. Its search's lock guards it.
type watch struct {
	Patience
	limits      engine.Limits // Ponder is cleared by the hit
	keepsLimits bool
	stop, kill  func()
	say         func(format string, args ...any)

	began, due      time.Time // due is when StopAfter ends
	depth           int
	nodes, oldNodes int64

	clock, silence, watchdog *time.Timer
}

// startClock starts the search's time.
func (w *watch) startClock() {
	w.limits.Ponder = false
	if w.StopAfter > 0 {
		w.clock, w.due = time.AfterFunc(w.StopAfter, w.stop), time.Now().Add(w.StopAfter)
	}
	if !w.began.IsZero() {
		w.expectReport()
	}
}

// begin notes that the engine has been asked. Kill ends its process.
func (w *watch) begin(kill func(), say func(format string, args ...any)) {
	w.began, w.kill, w.say = time.Now(), kill, say
	w.expectReport()
}

// hear takes a report, and says whether the engine has shown that it will not stop by itself.
func (w *watch) hear(info engine.Info) (passed bool) {
	if w.nodes == 0 {
		w.oldNodes = info.Nodes // Some count the tree that they kept from the last move.
	}
	if progress := info.Depth > w.depth || info.Nodes > w.nodes; progress || w.Stall == 0 {
		w.expectReport()
	}
	w.depth, w.nodes = max(w.depth, info.Depth), max(w.nodes, info.Nodes)

	limits := w.limits
	switch {
	case w.keepsLimits:
		return false
	case limits.Depth != nil && info.Depth > *limits.Depth:
		return true
	case limits.Nodes != nil && info.Nodes-w.oldNodes-nodeSlack > *limits.Nodes:
		return true
	case limits.Depth != nil && limits.Nodes == nil && w.StopAfter == 0 && w.depth <= *limits.Depth/2 && time.Since(w.began) >= slowDepthTime:
		w.say("is far from depth %d after %v; if its depth grows slowly, as Lc0's does, limit its nodes or time", *limits.Depth, slowDepthTime)
	}
	if limits.Mate == nil {
		return false
	}
	score := info.Score
	found := score != nil && score.Mate && score.Bound == engine.Exact && 0 < score.Value && score.Value <= *limits.Mate
	return found || int64(info.Depth) > mateDepthPerMove*int64(*limits.Mate)+mateDepthSpare
}

// expectReport sets how long the engine may now be silent.
func (w *watch) expectReport() {
	switch {
	case w.StopAfter > 0 || w.limits.Ponder:
		w.allowSilence(0)
	case w.Stall > 0:
		w.allowSilence(w.Stall)
	case Counted(w.limits):
		w.allowSilence(max(leastSilence, 2*time.Since(w.began)))
	default:
		w.allowSilence(0)
	}
}

func (w *watch) doubt() {
	w.allowSilence(errorSilence)
}

// allowSilence stops the search unless the engine reports within some time. Zero is for ever.
func (w *watch) allowSilence(d time.Duration) {
	switch {
	case d == 0:
		stopTimer(w.silence)
	case w.silence == nil:
		w.silence = time.AfterFunc(d, w.stop)
	default:
		w.silence.Reset(d)
	}
}

// expectAnswer kills an engine that has been stopped, unless it answers in time.
func (w *watch) expectAnswer() {
	if w.kill == nil {
		return
	}
	var rest time.Duration // of the search, if it goes on to its limits
	switch {
	case !w.MayIgnoreStop:
	case !w.due.IsZero():
		rest = max(time.Until(w.due), 0)
	case w.StopAfter > 0:
		rest = w.StopAfter
	case Counted(w.limits):
		rest = max(leastSilence, 2*time.Since(w.began))
	}
	w.watchdog = time.AfterFunc(rest+cmp.Or(w.Grace, DefaultGrace), w.kill)
}

// end ends the watch, and reports whether it has killed the engine.
func (w *watch) end() (killed bool) {
	stopTimer(w.clock)
	stopTimer(w.silence)
	killed = w.watchdog != nil && !w.watchdog.Stop()
	w.watchdog, w.kill = nil, nil
	return killed
}

func stopTimer(t *time.Timer) {
	if t != nil {
		t.Stop()
	}
}
