package round

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/voters"
)

// wdlTotal is certainty, in a WDL's thousandths.
const wdlTotal = 1000

// examine queues the voter's questions. If they cannot be asked, the voter is told that time is up.
func (r *round) examine(decision voters.Decision) {
	r.poll.Asked++
	for _, s := range r.seats {
		s.rest()
	}
	for _, question := range decision.Questions {
		r.seats[question.Seat].queueQuestion(r.Root, question.Move)
	}
	if r.stopped || !r.divideTime(decision.Share) {
		r.outOfTime = true
		for _, s := range r.seats {
			s.queue = nil
		}
	}
}

// queueQuestion has the member search the position after a move, since many engines ignore
// "searchmoves". A move that ends the game needs no asking.
func (s *seat) queueQuestion(root *position.Root, move engine.Move) {
	if s.fault != nil || s.straggles || s.Role != Voter {
		return
	}
	switch game := root.After(move).Game(); {
	case game == nil || game.Outcome() == board.Ongoing:
		s.queue = append(s.queue, move)
	case game.Outcome() == board.Checkmate:
		s.record(move, engine.Info{Score: &engine.Score{Mate: true}}, voters.Scale{})
	default:
		s.record(move, engine.Info{Score: &engine.Score{}, WDL: &engine.WDL{Draw: wdlTotal}}, voters.Scale{})
	}
}

// endExamination takes the member's last exact word on its subject, if the search had its time.
func (s *seat) endExamination(end member.Snapshot, r *round) {
	s.examined += end.Lines.Nodes
	info := end.Lines.About(end.Lines.Best).Info
	if score := end.Lines.Score; info.Score == nil && score != nil && score.Bound == engine.Exact {
		info = engine.Info{Score: score} // It has no line, as when it has no move.
	}
	if end.Fault == nil && info.Score != nil && !r.stopped {
		s.record(s.subject, info, s.Scale)
	}
	if s.rest(); s.straggles || s.fault != nil {
		s.queue = nil
	}
}

// record keeps a report on the position after a move as a verdict, in place of any earlier one.
func (s *seat) record(move engine.Move, after engine.Info, scale voters.Scale) {
	verdict := engine.Verdict{Move: move, Evaluation: forMover(after, scale)}
	if i := slices.IndexFunc(s.ballot.Verdicts, func(v engine.Verdict) bool { return v.Move == move }); i >= 0 {
		s.ballot.Verdicts[i] = verdict
		return
	}
	s.ballot.Verdicts = append(s.ballot.Verdicts, verdict)
}

// forMover turns a report on the position after a move into the value of that move.
func forMover(info engine.Info, scale voters.Scale) engine.Evaluation {
	value := engine.Evaluation{
		Score:    &engine.Score{Value: -info.Score.Value, Mate: info.Score.Mate},
		Depth:    info.Depth + 1,
		Expected: 1 - scale.Expected(*info.Score, info.WDL),
	}
	if value.Score.Mate {
		if value.Score.Value >= 0 {
			value.Score.Value++ // The move itself counts.
		}
		value.Expected = scale.Expected(*value.Score, nil)
	}
	if info.WDL != nil {
		value.WDL = &engine.WDL{Win: info.WDL.Loss, Draw: info.WDL.Draw, Loss: info.WDL.Win}
	}
	return value
}
