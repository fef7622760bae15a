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
		r.seats[question.Seat].queueQuestion(r.Root, question)
	}
	for _, move := range decision.Predict {
		r.human.predict(r.Root, move)
	}
	if r.stopped || !r.divideTime(decision.Share) {
		r.outOfTime = true
		for _, s := range r.seats {
			s.queue = nil
		}
	}
}

// wantsCandidates reports whether a search for a ballot is to have the lines that the voter asked for.
func (r *round) wantsCandidates() bool {
	return r.candidates > 1 && r.poll.Asked == 0
}

// queueQuestion has the member search the position after a move, since many engines ignore
// "searchmoves". A move that ends the game needs no asking.
func (s *seat) queueQuestion(root *position.Root, question voters.Question) {
	if s.fault != nil || s.straggles || s.Role != Voter {
		return
	}
	if ending, over := outcomeOf(after(root, question)); over && question.Move != engine.NoMove {
		s.record(question, ending, voters.Scale{})
	} else {
		s.queue = append(s.queue, question)
	}
}

// after returns the position that a question is about.
func after(root *position.Root, question voters.Question) *position.Root {
	for _, move := range []engine.Move{question.Move, question.Reply} {
		if move != engine.NoMove {
			root = root.After(move)
		}
	}
	return root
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
	if s.subject.Reply == engine.NoMove {
		s.answers[s.subject.Move] = cmp.Or(end.Result.Move, end.Lines.Best)
	}
	if end.Fault == nil && end.Lines.Exact.Score != nil && !r.stopped {
		s.record(s.subject, end.Lines.Exact, s.Scale)
	}
	if s.rest(); s.straggles || s.fault != nil {
		s.queue = nil
	}
}

// record keeps a report on the position of a question as a verdict, in place of any earlier one.
func (s *seat) record(question voters.Question, info engine.Info, scale voters.Scale) {
	verdict := engine.Verdict{Move: question.Move, Evaluation: forMover(info, scale)}
	if question.Reply == engine.NoMove {
		s.ballot.Verdicts = replace(s.ballot.Verdicts, verdict, func(v engine.Verdict) bool { return v.Move == question.Move })
		return
	}
	verdict.Evaluation = forMover(engine.Info{Score: verdict.Score, WDL: verdict.WDL, Depth: verdict.Depth}, scale)
	s.replies = replace(s.replies, voters.Reply{Verdict: verdict, Reply: question.Reply}, func(v voters.Reply) bool {
		return v.Move == question.Move && v.Reply == question.Reply
	})
}

// replace puts an item in the place of a stale one, or else at the end.
func replace[T any](items []T, item T, stale func(T) bool) []T {
	if i := slices.IndexFunc(items, stale); i >= 0 {
		items[i] = item
		return items
	}
	return append(items, item)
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
