package round

import (
	"cmp"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/timeplan"
	"github.com/quorum/quorum/voters"
)

const (
	// A sweep of many moves screens them all with this share of its limits, and searches the best
	// few with the rest: at least so many.
	screenShare    = 1.0 / 3
	leastFinalists = 4
	// A sweep is given up if none of so many first searches has a score.
	maxUnscored = 3
)

// sweeps reports whether a member must be asked about each move in turn: because it ignores
// "searchmoves", or because it is the master and lacks lines that the voter wants, or that the GUI
// wants and nobody has. That needs two sides, and would undo a limit on strength.
func (r *round) sweeps(s *seat) bool {
	switch {
	case r.Limited || s.unscored || r.Root.Mover() == nil || len(r.Root.Candidates()) == 0:
		return false
	case s.Habits.ignoresSearchMoves && len(r.Root.SearchMoves()) > 0:
		return true
	case r.wantsCandidates() && s.OneLine && s == r.seats[r.Master]:
		return true
	}
	enough := func(s *seat) bool {
		return (s.Role == Voter || s.Role == Adviser) && !s.Status.Down && (s.Lines == 0 || s.Lines >= r.MultiPV)
	}
	return s != r.standIn && s == r.seats[r.Master] && s.Lines > 0 && !r.anySeat(enough)
}

// needsOtherSearch reports whether a member has just shown that it ignores "searchmoves", or
// that it gives no scores by which a sweep could choose.
func (s *seat) needsOtherSearch(r *round) bool {
	answer := s.own.Result.Move
	if _, swept := s.search.(*sweep); swept {
		s.unscored = !s.pending && answer == engine.NoMove && s.fault == nil && s.own.Stopped.IsZero()
		return s.unscored
	}
	if s.Habits.ignoresSearchMoves || !s.own.Lines.Strayed && (answer == engine.NoMove || r.Root.Allows(answer)) {
		return false
	}
	s.Habits.ignoresSearchMoves = true
	// Late in its time, an earlier line that kept to the list is worth more than a fresh start.
	late := s.allowed > 0 && r.alarm.now.Sub(s.since) > s.allowed/2 && s.own.Lines.Best != engine.NoMove
	return !late && !r.stopped && r.sweeps(s)
}

// startAgain replaces the search for a ballot with one in the time that is left.
func (s *seat) startAgain(r *round) {
	if r.plan.OwnClock {
		r.plan = r.plan.Rest(0)
	}
	if s.allowance.Time > 0 && r.plan.Budget > 0 {
		s.allowance.Time = max(min(s.allowance.Time, r.timeLeft()), timeplan.LeastTime)
	}
	s.pending = false // It is not late.
	s.queueBallot()
	s.start(r)
}

// sweep is a search of a position that is made of searches of the position after each move.
// It takes its next step whenever it is looked at.
type sweep struct {
	run  func(member.Job) Search
	job  member.Job // of the whole
	root *position.Root

	state member.Snapshot
	child Search // of moves[len(found)]

	// A lap is a screen and a final pass, or only the latter. Without limits, laps go on, each twice as long.
	endless   bool
	lapFrom   time.Time
	screening bool
	moves     []engine.Move // of this pass
	found     []engine.Info
}

func newSweep(run func(member.Job) Search, job member.Job, root *position.Root, lines int) *sweep {
	s := &sweep{run: run, job: job, root: root, state: member.Snapshot{MultiPV: lines, Lines: job.Earlier}}
	if s.endless = job.Limits.MoveTime == nil && !member.Counted(job.Limits); s.endless {
		s.job.Limits.MoveTime = new(firstLap)
	}
	s.beginLap()
	return s
}

func (s *sweep) finalists() int { return max(s.state.MultiPV, leastFinalists) }

func (s *sweep) beginLap() {
	s.moves, s.lapFrom = s.root.Candidates(), time.Now()
	s.screening = len(s.moves) > s.finalists()
}

// Snapshot implements Search.
func (s *sweep) Snapshot() member.Snapshot {
	for s.state.Ended.IsZero() {
		switch {
		case s.child != nil:
			now := s.child.Snapshot()
			if s.state.Began = cmp.Or(s.state.Began, now.Began); now.Ended.IsZero() {
				return s.state
			}
			s.child, s.state.Fault = nil, now.Fault
			s.state.Lines.Nodes += now.Lines.Nodes
			s.note(now.Lines.Exact)
		case len(s.found) == len(s.moves) || s.hopeless() || s.state.Fault != nil || !s.state.Stopped.IsZero():
			s.endPass()
		default:
			s.ask(s.root.After(s.moves[len(s.found)]))
		}
	}
	return s.state
}

func (s *sweep) hopeless() bool {
	return len(s.found) == maxUnscored && !slices.ContainsFunc(s.found, func(line engine.Info) bool { return line.Score != nil })
}

// scoreOnly is the referee of a search that is asked for its score, whatever move it ends in.
type scoreOnly struct{ *position.Root }

func (scoreOnly) Judge(move engine.Move) (engine.Move, error) { return move, nil }

// ask starts the next search, with its share of the limits.
func (s *sweep) ask(after *position.Root) {
	if ending, over := outcomeOf(after); over {
		s.note(ending)
		return
	}
	pass, later := 1.0, 0.0 // shares of the lap
	if s.screening {
		pass, later = screenShare, 1-screenShare
	} else if len(s.moves) < s.root.Choices() {
		pass = 1 - screenShare
	}
	share := pass / float64(len(s.moves))

	job := member.Job{Referee: scoreOnly{after}, Wake: s.job.Wake, MultiPV: 1}
	job.Limits = timeplan.AfterMove(s.job.Limits)
	job.Limits.Ponder, job.Limits.Infinite = false, false
	if depth := job.Limits.Depth; depth != nil && s.screening {
		job.Limits.Depth = new((*depth + 1) / 2)
	}
	if nodes := job.Limits.Nodes; nodes != nil {
		job.Limits.Nodes = new(max(int64(float64(*nodes)*share), 1))
	}
	if whole := job.Limits.MoveTime; whole != nil {
		left, shareLeft := *whole-time.Since(s.lapFrom), later+share*float64(len(s.moves)-len(s.found))
		allowed := timeplan.Portion(left, share/shareLeft)
		job.Limits.MoveTime, job.StopAfter = &allowed, allowed+timeplan.Grace(allowed)/2
	}
	s.child = s.run(job)
}

// note keeps a report on the position after the next move, as a line of the root.
func (s *sweep) note(after engine.Info) {
	line := engine.Info{PV: slices.Concat(s.moves[len(s.found):][:1], after.PV)}
	if after.Score != nil {
		value := forMover(after, voters.Scale{})
		line.Score, line.WDL, line.Depth = value.Score, value.WDL, value.Depth
	}
	s.found = append(s.found, line)
}

// endPass ranks what was found, and goes on to the next pass if there is one.
func (s *sweep) endPass() {
	whole := len(s.found) == len(s.moves)
	ranked := slices.DeleteFunc(s.found, func(line engine.Info) bool { return line.Score == nil })
	slices.SortStableFunc(ranked, func(a, b engine.Info) int { return cmp.Compare(worth(b.Score), worth(a.Score)) })
	// A screen, or a part of a pass, is only better than nothing.
	if len(ranked) > 0 && (whole && !s.screening || len(s.state.Lines.Ranked()) < s.state.MultiPV) {
		s.state.Lines = member.Lines{Nodes: s.state.Lines.Nodes}
		for i, line := range ranked {
			line.MultiPV, line.Depth = i+1, ranked[0].Depth
			s.state.Lines.Add(line, nil)
		}
	}

	s.found, s.moves = nil, nil
	switch mayGoOn := s.state.Fault == nil && s.state.Stopped.IsZero() && len(ranked) > 0; {
	case mayGoOn && s.screening:
		s.screening = false
		for _, line := range ranked[:min(len(ranked), s.finalists())] {
			s.moves = append(s.moves, line.PV[0])
		}
	case mayGoOn && s.endless && *s.job.Limits.MoveTime < longestLap:
		s.job.Limits.MoveTime = new(2 * *s.job.Limits.MoveTime)
		s.beginLap()
	default:
		s.state.Ended, s.state.Result.Move = time.Now(), s.state.Lines.Best
		s.state.Began = cmp.Or(s.state.Began, s.state.Ended)
	}
}

// PonderHit implements Search. A sweep does not ponder: it uses its limits at once.
func (*sweep) PonderHit() {}

// Stop implements Search.
func (s *sweep) Stop() {
	if s.state.Stopped = cmp.Or(s.state.Stopped, time.Now()); s.child != nil {
		s.child.Stop()
	}
}

// Abandon implements Search.
func (s *sweep) Abandon() {
	if s.Stop(); s.child != nil {
		s.child.Abandon()
	}
}
