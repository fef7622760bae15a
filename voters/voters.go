// Package voters turns a round's ballots into a decision.
//
// A voter is a pure function: it has no I/O, clock, memory or chance of its own, so the order in which ballots
// arrive cannot change the move. Ties go to the master, then to the order of the config file.
//
// To add a policy, write one file with a [Voter] and give it a line in the registry.
// The rules by which it decides get their words in reason.go.
package voters

import (
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// Voter is a voting policy.
type Voter interface {
	// Decide judges the round so far. It answers Play as soon as the members
	// that are still thinking cannot change the move, and always when time is up.
	Decide(Round) Decision
	// Pace says how the policy spends a move's time.
	Pace() Pace
}

// Pace is a policy's use of the time that a move may take, in shares of it.
type Pace struct {
	// First is the share of the first ballots. The rest is for the questions that it may ask.
	First float64
	// Typical is about what an average move takes. Under a clock a move may take that much
	// more, so that the time which agreement saves is spent where members differ.
	Typical float64
	// Candidates is how many lines each first ballot should have. Zero is one.
	Candidates int
	// Likely has the model of people asked about the position, beside the first ballots.
	Likely bool
	// Predicts says that the policy counts on the model to foresee the opponent. So the committee
	// watches how well it does, and while it is in doubt the first ballots are plain searches with all of the time.
	Predicts bool
}

// singleRound is the pace of a policy that asks no questions.
type singleRound struct{}

func (singleRound) Pace() Pace { return Pace{First: 1, Typical: 1} }

// Round is the state of one vote.
type Round struct {
	// Seats has one entry for each member that sits, in the order of the config file.
	Seats []Seat
	// Master is the index of the master's seat.
	Master int
	// Asked counts the times that the voter has answered Ask. In infinite analysis it goes back
	// to zero whenever the vote is held again, and verdicts stand until deeper ones replace them.
	Asked int
	// TimeUp says that nobody can be waited for or asked: a thinking member's latest line is its ballot.
	TimeUp bool
	// Deadline is when the move is due, or zero if it is not. It is for a voter that must guard
	// against its own slowness, and never decides between moves.
	Deadline time.Time
	// Model is what the human member has said.
	Model Model
	// Chance is the seed of all that is left to chance in this vote.
	Chance uint64
}

// Seat is one member's part in a round.
type Seat struct {
	// Ballot is the member's answer, or its latest line while it thinks. Ballot.Member is always set.
	// A member that has no move and is not thinking abstains.
	Ballot engine.Ballot
	// Candidates are the member's lines, the ballot's first, if the pace asks for several.
	Candidates []Candidate
	// Replies are its verdicts on moves that were put to it with a reply.
	Replies []Reply
	// Weight is the member's say, from MinWeight to MaxWeight.
	Weight float64
	// Scale is the member's calibration, if it has one.
	Scale Scale
	// Thinking says that the member's answer, or a verdict of its, is still to come.
	Thinking bool
}

// Candidate is one of a member's lines. It always has a score.
type Candidate struct {
	engine.Verdict
	PV []engine.Move
}

// Reply is a verdict on a move, if the opponent answers it in one way.
type Reply struct {
	engine.Verdict
	Reply engine.Move
}

// Decision is a voter's answer.
type Decision struct {
	Action Action
	// Leader is the seat whose move leads, or -1 if nobody has a move.
	Leader int
	// Move, if set, is played in place of the leader's own: it is a candidate, or a likely move.
	Move engine.Move
	// Reason is the rule that decided. It is set when Action is Play.
	Reason engine.Reason
	// Questions and Share are set when Action is Ask. Share is the part of the move's time that
	// the questions take; each member divides its own among its questions.
	Questions []Question
	Share     float64
	// Predict asks the model what people reply to these moves.
	Predict []engine.Move
}

// MoveIn returns the move that leads in the round that was decided, or NoMove.
func (d Decision) MoveIn(r Round) engine.Move {
	if d.Move != engine.NoMove || d.Leader == nobody {
		return d.Move
	}
	return r.move(d.Leader)
}

// Question puts a move to a member for its verdict. Without a move, the member searches on for a new ballot, of one line.
type Question struct {
	Seat int
	Move engine.Move
	// Reply, if set, is assumed to follow.
	Reply engine.Move
}

// Action is what the committee should do next.
type Action uint8

// The actions.
const (
	// Wait asks for more ballots. The leader is only the move to show meanwhile.
	Wait Action = iota
	// Play ends the round with the leader's move.
	Play
	// Ask puts questions to members. A voter asks only when nobody is thinking.
	Ask
)

// nobody stands in for a seat where there is none.
const nobody = -1

// noMoves ends a round in which every member abstained.
var noMoves = Decision{Action: Play, Leader: nobody, Reason: engine.Reason{Rule: NoMoves}}

// pending reports whether a seat's ballot may yet change.
func (r Round) pending(seat int) bool {
	return r.Seats[seat].Thinking && !r.TimeUp
}

// anyPending reports whether any seat's ballot or verdicts may yet change.
func (r Round) anyPending() bool {
	return r.first(r.pending) != nobody
}

// outranks reports whether seat a wins a tie against seat b. Every seat outranks nobody.
func (r Round) outranks(a, b int) bool {
	switch {
	case a == nobody || b == nobody:
		return a != nobody
	case a == r.Master || b == r.Master:
		return b != r.Master
	default:
		return a < b
	}
}

// first returns the seat of highest rank among those that qualify, or nobody.
func (r Round) first(qualifies func(seat int) bool) int {
	first := nobody
	for seat := range r.Seats {
		if qualifies(seat) && r.outranks(seat, first) {
			first = seat
		}
	}
	return first
}

// best returns the seat of greatest merit among those that qualify, or nobody.
func (r Round) best(qualifies func(seat int) bool, merit func(seat int) float64) int {
	best, most := nobody, 0.0
	for seat := range r.Seats {
		if !qualifies(seat) {
			continue
		}
		if m := merit(seat); best == nobody || m > most || m == most && r.outranks(seat, best) {
			best, most = seat, m
		}
	}
	return best
}

// hasMove reports whether a seat holds a move, final or not.
func (r Round) hasMove(seat int) bool {
	return r.Seats[seat].Ballot.Move != engine.NoMove
}

// because returns a reason that names a seat.
func (r Round) because(rule engine.Rule, seat int) engine.Reason {
	if seat == r.Master || seat == nobody {
		return engine.Reason{Rule: rule}
	}
	return engine.Reason{Rule: rule, Member: r.Seats[seat].Ballot.Member}
}
