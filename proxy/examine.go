package proxy

import (
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// wdlTotal is certainty, in a WDL's thousandths.
const wdlTotal = 1000

// examine queues the voter's questions. If they cannot be asked, the voter is told that time is up.
func (r *round) examine(decision voters.Decision, now time.Time) {
	r.poll.Asked++
	for _, s := range r.seats {
		s.rest()
	}
	for _, question := range decision.Questions {
		r.seats[question.Seat].queue(r.root, question.Move)
	}
	if r.stopped || !r.turns.begin(r, decision.Share, now) {
		r.outOfTime = true
		for _, s := range r.seats {
			s.questions = nil
		}
	}
}

// rest ends the seat's turn, so that its ballot stands while moves are examined. A member that
// has not answered yet would hold up the others, so it is asked no more.
func (s *seat) rest() {
	if s.straggles = s.pending; s.turn != nil {
		s.turn.abandon()
	}
	s.spent, s.turn = s.ballot.Time, nil
}

// queue adds a question to the member's next turn. A move that ends the game needs no asking.
func (s *seat) queue(root *root, move engine.Move) {
	if s.fault != nil || s.straggles {
		return
	}
	if verdict, over := root.after(move).ending(); over {
		s.record(engine.Verdict{Move: move, Evaluation: verdict})
		return
	}
	s.questions = append(s.questions, move)
}

// ending returns the value of the move that led here, if it ended the game.
func (r *root) ending() (value engine.Evaluation, over bool) {
	if r.game == nil {
		return value, false
	}
	switch r.game.Outcome() {
	case board.Ongoing:
		return value, false
	case board.Checkmate:
		return forMover(engine.Info{Score: &engine.Score{Mate: true}}, voters.Scale{}), true
	default:
		return forMover(engine.Info{Score: &engine.Score{}, WDL: &engine.WDL{Draw: wdlTotal}}, voters.Scale{}), true
	}
}

// verdict returns a member's last exact word on the position after a move, if it gave one.
// The position is searched, and not the move, because many engines ignore "searchmoves".
func (p *progress) verdict(scale voters.Scale) (value engine.Evaluation, given bool) {
	info := p.lines.about(p.lines.best)
	if score := p.lines.score; info.Score == nil && score != nil && score.Bound == engine.Exact {
		info = engine.Info{Score: score} // It has no line, as when it has no move.
	}
	if p.fault != nil || info.Score == nil {
		return value, false
	}
	return forMover(info, scale), true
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

// record keeps a verdict, in place of any earlier one on the same move.
func (s *seat) record(verdict engine.Verdict) {
	if i := slices.IndexFunc(s.ballot.Verdicts, func(v engine.Verdict) bool { return v.Move == verdict.Move }); i >= 0 {
		s.ballot.Verdicts[i] = verdict
		return
	}
	s.ballot.Verdicts = append(s.ballot.Verdicts, verdict)
}
