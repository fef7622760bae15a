package round

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
)

// Some GUIs hang on a flood of lines. So none is shown in the first moment, when depths follow
// each other fastest, and after the first few sets, one is shown per interval.
const (
	firstMoment = time.Millisecond
	freeSets    = 64
	setInterval = 100 * time.Millisecond
	// voteInterval is how often an infinite analysis gives the vote as it stands.
	voteInterval = 3 * time.Second
)

// stream merges the members' reports into one that reads like a single engine's: it follows the
// vote, its scores are on the master's scale, its sets of lines are whole and in order, and its
// depth never falls.
type stream struct {
	shown            []line // the last set
	shownAt, votedAt time.Time
	sets, depth      int
}

// line is a member's line, with its own score. One that is nobody's has no seat.
type line struct {
	member.Line
	seat *seat
}

// show reports the chosen line, and the others under MultiPV, if they have changed.
func (r *round) show(chosen choice) {
	s := &r.stream
	if r.Request.OnInfo == nil || chosen.move == engine.NoMove || !r.alarm.passed(r.Began.Add(firstMoment)) {
		return
	}
	if r.Request.Limits.Infinite && !r.stopped && r.alarm.passed(cmp.Or(s.votedAt, r.Began).Add(voteInterval)) {
		r.reportInterim()
		r.alarm.passed(s.votedAt.Add(voteInterval))
	}
	set, whole := r.gather(chosen)
	unchanged := slices.EqualFunc(set, s.shown, func(a, b line) bool {
		return a.Move == b.Move && (a.Score == b.Score || a.seat == nil && b.seat == nil)
	})
	if set[0].Score == nil || !whole || unchanged || s.sets >= freeSets && !r.alarm.passed(s.shownAt.Add(setInterval)) {
		return
	}
	s.shown, s.shownAt = set, r.alarm.now
	s.sets++
	r.report(set)
}

// showLast reports the lines that go with the move. Some GUIs insist on a score, so a move without
// one borrows another member's for it, or else anyone's for the position. None is made up.
func (r *round) showLast(chosen choice) {
	if chosen.move == engine.NoMove {
		return
	}
	set, _ := r.gather(chosen)
	borrow := func(score func(*seat) *engine.Score) {
		for _, s := range r.seats {
			if known := score(s); set[0].Score == nil && known != nil {
				set[0].Score, set[0].seat = &engine.Score{Value: known.Value, Mate: known.Mate}, s
			}
		}
	}
	borrow(func(s *seat) *engine.Score { return s.own.Lines.About(chosen.move).Score })
	borrow(func(s *seat) *engine.Score { return cmp.Or(s.ballot.Score, s.own.Lines.Score) })
	r.report(set)
}

// gather returns the chosen line, then the other proposals, then the master's remaining lines and
// anyone else's. The set is whole if it has as many lines as the members can give.
func (r *round) gather(chosen choice) (set []line, whole bool) {
	first := line{Line: member.Lines{}.About(chosen.move)}
	if s := chosen.by; s != nil {
		first = line{s.own.Lines.About(chosen.move), s}
	} else if r.Proof.Moves != nil {
		_, score := r.Proof.Result()
		first.Score = &score
	}
	if set = []line{first}; r.MultiPV == 1 {
		return set, true
	}

	add := func(next line) {
		if len(set) < r.MultiPV && next.Score != nil && !slices.ContainsFunc(set, func(l line) bool { return l.Move == next.Move }) {
			set = append(set, next)
		}
	}
	seats := r.masterFirst()
	for _, s := range seats {
		add(line{s.own.Lines.About(s.ballot.Move), s})
	}
	possible := 1
	for _, s := range seats {
		if s.fault != nil {
			continue
		}
		if possible = max(possible, s.own.MultiPV); s.own.Began.IsZero() && s.thinking && s.subject == engine.NoMove {
			possible = r.MultiPV
		}
		for _, known := range s.own.Lines.Ranked() {
			add(line{known, s})
		}
	}
	return set, len(set) >= min(r.MultiPV, possible)
}

// report sends a set of lines, with the work of all members added up.
func (r *round) report(set []line) {
	var total engine.Info
	for _, s := range append(slices.Clip(r.seats), r.standIn) {
		if s != nil {
			total.Nodes += s.own.Lines.Nodes + s.examined
			total.TBHits += s.own.Lines.TBHits
			total.HashFull = max(total.HashFull, s.own.Lines.HashFull)
		}
	}
	if total.Time = time.Since(r.Began); total.Time > 0 {
		total.NPS = int64(float64(total.Nodes) / total.Time.Seconds())
	}
	r.stream.depth = max(r.stream.depth, set[0].Depth, 1)

	for i, line := range r.inOrder(set) {
		info := total
		info.Depth, info.SelDepth, info.MultiPV = r.stream.depth, line.SelDepth, i+1
		info.Score, info.PV = line.Score, r.Root.Line(line.PV)
		if r.ShowWDL {
			info.WDL = line.WDL
		}
		r.Request.Report(info)
	}
}

// inOrder returns a set on the master's scale: the chosen line, and then the rest by their scores,
// none of which is shown above the first's.
func (r *round) inOrder(set []line) []line {
	set = slices.Clone(set)
	for i, l := range set {
		if l.Score != nil && l.seat != nil && l.seat != r.standIn {
			set[i].Score = new(r.Scales.Convert(*l.Score, l.seat.Name, r.seats[r.Master].Name))
		}
	}
	first, rest := set[0], set[1:]
	slices.SortStableFunc(rest, func(a, b line) int { return cmp.Compare(worth(b.Score), worth(a.Score)) })
	for i := range rest {
		if first.Score != nil && worth(rest[i].Score) > worth(first.Score) {
			rest[i].Score, rest[i].WDL = first.Score, first.WDL
		}
	}
	return set
}

// worth orders scores: a quicker mate is better, and a slower one less bad.
func worth(score *engine.Score) int64 {
	const mate = math.MaxInt64 / 2
	switch value := int64(score.Value); {
	case !score.Mate:
		return value
	case value > 0:
		return mate - value
	default:
		return -mate - value
	}
}
