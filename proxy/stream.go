package proxy

import (
	"cmp"
	"slices"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// Some GUIs hang on a flood of lines. So none is shown in the first moment, when depths follow
// each other fastest, and after the first few sets, one is shown per interval.
const (
	firstMoment = time.Millisecond
	freeSets    = 64
	setInterval = 100 * time.Millisecond
)

// stream merges the members' reports into one that reads like a single engine's: it follows
// the vote, its sets of lines are whole, and its depth never falls.
type stream struct {
	multiPV int
	showWDL bool

	shown   []engine.Info // the last set, as its members gave it
	shownAt time.Time
	sets    int
	depth   int
}

// show reports the leader's line, and the others under MultiPV, if they have changed.
func (s *stream) show(r *round, leader int, alarm *alarm) {
	if r.request.OnInfo == nil || leader < 0 || r.seats[leader].ballot.Score == nil || !alarm.passed(r.began.Add(firstMoment)) {
		return
	}
	set, whole := s.gather(r, leader)
	unchanged := slices.EqualFunc(set, s.shown, func(a, b engine.Info) bool { return a.Score == b.Score })
	if !whole || unchanged || s.sets >= freeSets && !alarm.passed(s.shownAt.Add(setInterval)) {
		return
	}
	s.shown, s.shownAt = set, alarm.now
	s.sets++
	s.report(r, set)
}

// gather returns the leader's line, then the other proposals, then the master's remaining
// lines and anyone else's. The set is whole if it has as many lines as the members can give.
func (s *stream) gather(r *round, leader int) (set []engine.Info, whole bool) {
	var moves []engine.Move
	add := func(move engine.Move, info engine.Info) {
		if len(set) < s.multiPV && !slices.Contains(moves, move) {
			moves, set = append(moves, move), append(set, info)
		}
	}
	propose := func(seat *seat) {
		if seat.ballot.Move != engine.NoMove {
			seat.task.read(func(p *progress) { add(seat.ballot.Move, p.lines.about(seat.ballot.Move)) })
		}
	}
	propose(r.seats[leader])
	if s.multiPV == 1 {
		return set, true
	}

	seats := slices.Concat(r.seats[r.poll.Master:r.poll.Master+1], r.seats)
	for _, seat := range seats {
		if seat.ballot.Score != nil {
			propose(seat)
		}
	}
	possible := 1
	for _, seat := range seats {
		if seat.task == nil || seat.fault != nil {
			continue
		}
		seat.task.read(func(p *progress) {
			if possible = max(possible, p.multiPV); p.began.IsZero() && seat.thinking && seat.turn == seat.task {
				possible = s.multiPV
			}
			for _, known := range p.lines.ranked() {
				add(known.move, known.info)
			}
		})
	}
	return set, len(set) >= min(s.multiPV, possible)
}

// report sends a set of lines, with the work of all members added up.
func (s *stream) report(r *round, set []engine.Info) {
	var total engine.Info
	for _, seat := range r.seats {
		if seat.task != nil {
			seat.task.read(func(p *progress) {
				total.Nodes += p.lines.earlierNodes + p.lines.nodes + seat.examined
				total.TBHits += p.lines.tbHits
				total.HashFull = max(total.HashFull, p.lines.hashFull)
			})
		}
	}
	total.Nodes = cmp.Or(total.Nodes, set[0].Nodes)
	if total.Time = time.Since(r.began); total.Time > 0 {
		total.NPS = int64(float64(total.Nodes) / total.Time.Seconds())
	}
	s.depth = max(s.depth, set[0].Depth, 1)

	for i, line := range set {
		info := total
		info.Depth, info.SelDepth, info.MultiPV = s.depth, line.SelDepth, i+1
		info.Score, info.PV = line.Score, r.root.line(line.PV)
		if s.showWDL {
			info.WDL = line.WDL
		}
		r.request.Report(info)
	}
}
