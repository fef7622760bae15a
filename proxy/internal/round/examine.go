package round

import (
	"cmp"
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
	if ending, over := outcomeOf(root.After(move)); over {
		s.record(move, ending, voters.Scale{})
	} else {
		s.queue = append(s.queue, move)
	}
}

// outcomeOf scores a position in which the game is over.
func outcomeOf(root *position.Root) (info engine.Info, over bool) {
	switch game := root.Game(); {
	case game == nil || game.Outcome() == board.Ongoing:
		return info, false
	case game.Outcome() == board.Checkmate:
		return engine.Info{Score: &engine.Score{Mate: true}}, true
	default:
		return engine.Info{Score: &engine.Score{}, WDL: &engine.WDL{Draw: wdlTotal}}, true
	}
}

// endExamination takes the member's last exact word on its subject, if the search had its time.
func (s *seat) endExamination(end member.Snapshot, r *round) {
	s.examined += end.Lines.Nodes
	s.replies[s.subject] = cmp.Or(end.Result.Move, end.Lines.Best)
	if end.Fault == nil && end.Lines.Exact.Score != nil && !r.stopped {
		s.record(s.subject, end.Lines.Exact, s.Scale)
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
