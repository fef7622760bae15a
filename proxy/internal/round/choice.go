package round

import (
	"errors"
	"fmt"
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/proof"
	"github.com/quorum/quorum/proxy/internal/timeplan"
	"github.com/quorum/quorum/voters"
)

// choice is the move that would be played now.
type choice struct {
	move   engine.Move
	reason engine.Reason
	// by is the seat whose move it is, or nil if nobody proposed it.
	by *seat
	// final says that there is nothing left to wait for.
	final bool
	err   error
}

// choose takes the move from the first source that has one.
func (r *round) choose(decision voters.Decision) choice {
	vote := choice{reason: decision.Reason, final: decision.Action == voters.Play}
	if decision.Leader >= 0 {
		vote.by = r.seats[decision.Leader]
		vote.move = decision.MoveIn(r.poll)
	}
	for _, source := range []func(vote choice) (choice, bool){r.byRules, r.byBook, r.byProof, r.byVote, r.byStandIn} {
		if chosen, has := source(vote); has {
			return chosen
		}
	}
	return r.concede()
}

// byRules answers where there is no move or only one. Members are still heard, for their scores.
func (r *round) byRules(vote choice) (choice, bool) {
	if r.Root.Game() == nil || r.Root.Choices() > 1 || len(r.Root.SearchMoves()) > 0 {
		return vote, false
	}
	for _, move := range r.Root.Moves() {
		vote.move, vote.reason = r.Root.Spell(move), engine.Reason{Rule: voters.OnlyMove}
	}
	return vote, true
}

// drawFromBook draws one of the book's moves by its weight. The rules and proofs come first: it
// takes only a move of the highest rank, and none where there is no choice.
func (r *round) drawFromBook() engine.MoveShare {
	for _, drawn := range voters.Draw(r.poll.Random(), r.Book) {
		if r.Root.Choices() > 1 && r.Root.Allows(drawn.Move) && r.Proof.Rank(drawn.Move) == r.Proof.Highest {
			return drawn
		}
	}
	return engine.MoveShare{}
}

// byBook answers with the move that was drawn from the book.
func (r *round) byBook(choice) (choice, bool) {
	reason := engine.Reason{Rule: voters.Book, Share: r.bookMove.Share}
	return choice{move: r.bookMove.Move, reason: reason, final: true}, r.bookMove.Move != engine.NoMove
}

// byProof answers where a member mates, or the tables allow none of the proposals.
// Short of that, a proof narrows the vote: see fillPoll.
func (r *round) byProof(vote choice) (choice, bool) {
	switch {
	case vote.by != nil && r.Proof.Rank(vote.move) == proof.Mates:
		vote.reason = engine.Reason{Rule: voters.MateInOne}
	case vote.by == nil && r.Proof.Moves != nil:
		vote.move, vote.reason = r.Proof.Moves[0], r.withProof(engine.Reason{})
	default:
		return vote, false
	}
	return vote, true
}

// byVote answers with the policy's move. If no voter has one, those on standby get the vote.
func (r *round) byVote(vote choice) (choice, bool) {
	if vote.by == nil {
		return choice{}, !vote.final || r.callStandby()
	}
	if r.standIn != nil {
		r.standIn.rest()
		r.standIn = nil
	}
	vote.reason = r.withProof(vote.reason)
	return vote, true
}

// byStandIn has the engine in the proxy's own process search in what is left of the time.
func (r *round) byStandIn(choice) (choice, bool) {
	if r.StandIn == nil {
		return choice{}, false
	}
	s := r.standIn
	if s == nil {
		s = &seat{Member: Member{Engine: config.Engine{Time: 1}, Habits: new(Habits), Run: r.StandIn}, allowance: timeplan.Allowance{Share: 1}}
		if r.plan = r.plan.Rest(r.spent()); r.plan.Budget > 0 {
			s.allowance.Time = max(r.timeLeft(), timeplan.LeastTime)
		}
		r.standIn = s
		s.queueBallot()
		s.start(r)
	}
	s.update(r)
	chosen := choice{move: s.ballot.Move, by: s, reason: engine.Reason{Rule: voters.StandIn}, final: !s.pending}
	if chosen.final && chosen.move == engine.NoMove {
		chosen.err = fmt.Errorf("no member has a move, and the stand-in %s", s.ballot.Fault)
	}
	return chosen, true
}

// concede ends a round in which no source has a move.
func (r *round) concede() choice {
	// A late move is better than none.
	if r.anySeat(func(s *seat) bool { return s.pending || s.waiting() }) || r.askOneMore() {
		return choice{}
	}
	if searchMoves := r.Root.SearchMoves(); len(searchMoves) > 0 {
		return choice{move: searchMoves[0], reason: engine.Reason{Rule: voters.FirstSearchMove}, final: true}
	}
	none := choice{reason: engine.Reason{Rule: voters.NoMoves}, final: true}
	if r.Root.Game() == nil && r.anySeat(func(s *seat) bool { return s.Role == Voter && s.fault == nil }) {
		return none // The game is over, as far as anyone here knows.
	}
	if none.err = errors.New("no member has a move"); r.Strict {
		none.err = fmt.Errorf("%w: %w", ErrMemberFailed, none.err)
	}
	return none
}

// fillPoll shows the voter the seats. It sees only the voters' proposals of the highest rank.
func (r *round) fillPoll() {
	best := r.bestRank()
	allowed := func(move engine.Move) bool { return r.Root.Allows(move) && r.Proof.Rank(move) >= best }
	r.poll.Model = r.model(allowed)
	for i, s := range r.seats {
		ballot := s.ballot
		unanswered := r.Limited && ballot.State != engine.Final && (r.poll.TimeUp || !s.thinking)
		if s.Role != Voter || unanswered || ballot.Move != engine.NoMove && r.Proof.Rank(ballot.Move) < best {
			ballot = engine.Ballot{Member: s.Name, State: engine.Abstained}
		}
		r.poll.Seats[i] = voters.Seat{Ballot: ballot, Weight: s.Weight, Scale: s.Scale, Replies: s.replies, Thinking: s.thinking || s.waiting()}
		if r.candidates > 1 && ballot.Move != engine.NoMove {
			r.poll.Seats[i].Candidates = s.candidates(r, allowed)
		}
	}
}

// decide asks the voter, but goes on waiting while a proposal of higher rank may still come,
// or the lines that the GUI has asked for.
func (r *round) decide(poll voters.Round) voters.Decision {
	decision := r.Voter.Decide(poll)
	thinking := !poll.TimeUp && slices.ContainsFunc(poll.Seats, func(s voters.Seat) bool { return s.Thinking })
	if thinking && (r.bestRank() < r.Proof.Highest || r.lacksLines()) {
		return voters.Decision{Action: voters.Wait, Leader: decision.Leader}
	}
	return decision
}

// bestRank is the rank that a proposal needs, to count.
func (r *round) bestRank() proof.Rank {
	best := proof.AllowsMate
	for _, s := range r.seats {
		if s.Role == Voter && s.ballot.Move != engine.NoMove {
			best = max(best, r.Proof.Rank(s.ballot.Move))
		}
	}
	return best
}

// withProof adds to a reason what a proof has done to the vote.
func (r *round) withProof(reason engine.Reason) engine.Reason {
	reason.Tables, _ = r.Proof.Result()
	best := r.bestRank()
	for _, s := range r.seats {
		if move := s.ballot.Move; s.Role == Voter && move != engine.NoMove && r.Proof.Rank(move) < best && !slices.Contains(reason.RuledOut, move) {
			reason.RuledOut = append(reason.RuledOut, move)
		}
	}
	return reason
}
