package round

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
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
		for _, s := range slices.Concat([]*seat{chosen.by}, r.seats) {
			if s == nil {
				continue
			}
			if known := score(s); set[0].Score == nil && known != nil {
				set[0].Score, set[0].seat = &engine.Score{Value: known.Value, Mate: known.Mate}, s
			}
		}
	}
	borrow(func(s *seat) *engine.Score { return s.own.Lines.About(chosen.move).Score })
	borrow(func(s *seat) *engine.Score { return cmp.Or(s.ballot.Score, s.own.Lines.Score) })
	r.report(set)
}

// gather returns the lines to show. Scores compare only within one search, so several lines are
// all one member's, with the chosen move first if it is among them. The set is whole unless more may come.
func (r *round) gather(chosen choice) (set []line, whole bool) {
	if s := r.presenter(chosen); s != nil {
		for _, known := range r.linesOf(s) {
			if known.Move == chosen.move {
				set = slices.Insert(set, 0, line{known, s})
			} else {
				set = append(set, line{known, s})
			}
		}
		return set, !r.lacksLines()
	}
	first := line{Line: member.Lines{}.About(chosen.move)}
	if s := chosen.by; s != nil {
		first = line{s.lineFor(chosen.move), s}
	} else if r.Proof.Moves != nil {
		_, score := r.Proof.Result()
		first.Score = &score
	}
	return []line{first}, !r.lacksLines()
}

// lineFor returns the member's line for its own move, and its verdict on another if it gave one.
func (s *seat) lineFor(move engine.Move) member.Line {
	line := s.own.Lines.About(move)
	i := slices.IndexFunc(s.ballot.Verdicts, func(v engine.Verdict) bool { return v.Move == move })
	if i >= 0 && move != s.ballot.Move {
		verdict := s.ballot.Verdicts[i]
		line.Info = engine.Info{Score: verdict.Score, WDL: verdict.WDL, Depth: verdict.Depth, PV: []engine.Move{move, s.answers[move]}}
	}
	return line
}

// linesOf returns a member's latest set of lines, as far as the GUI wants it.
func (r *round) linesOf(s *seat) []member.Line {
	lines := s.own.Lines.Ranked()
	return lines[:min(len(lines), s.own.MultiPV, r.MultiPV)]
}

// presenter returns the member whose lines are shown, or nil if nobody has several. Of those with
// most, it is the winner, or else one whose searches the config does not cap, and who agrees if possible.
func (r *round) presenter(chosen choice) (best *seat) {
	if r.MultiPV == 1 {
		return nil
	}
	var most []int
	for _, s := range append(slices.Clip(r.masterFirst()), r.standIn) {
		if s == nil || s.own.Fault != nil {
			continue
		}
		lines := r.linesOf(s)
		hasMove := slices.ContainsFunc(lines, func(l member.Line) bool { return l.Move == chosen.move })
		claim := []int{len(lines), count(s == chosen.by), count(s.Limit == config.Limit{}), count(s.ballot.Move == chosen.move), count(hasMove)}
		if len(lines) > 1 && slices.Compare(claim, most) > 0 {
			best, most = s, claim
		}
	}
	return best
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// lacksLines reports whether a member is still working on a longer set of lines than anyone has.
func (r *round) lacksLines() bool {
	if r.MultiPV == 1 {
		return false
	}
	has, coming := 1, 1
	for _, s := range r.seats {
		if s.own.Fault == nil {
			has = max(has, len(r.linesOf(s)))
		}
		if s.thinking && s.subject.Move == engine.NoMove || s.waiting() {
			coming = max(coming, s.Lines, s.own.MultiPV)
		}
	}
	return has < min(coming, r.MultiPV)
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

// inOrder returns a set on the master's scale: the first line, and then the rest by their scores,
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
