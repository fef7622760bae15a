package engine

import "time"

// Vote is the record of how a committee chose its move.
type Vote struct {
	// Policy names the voting policy.
	Policy string
	// Master names the member that wins ties.
	Master string
	// Reason is the rule that decided, in words.
	Reason string
	// Ballots has one entry for each member, in the order of the config file.
	Ballots []Ballot
}

// Ballot is what one member had to say when the round ended.
type Ballot struct {
	Member string
	State  BallotState
	// Move is a legal move, or NoMove if the member had none to offer.
	Move Move
	// Score and WDL are the last exact ones that the member gave for Move, or nil.
	Score *Score
	WDL   *WDL
	Depth int
	// PV starts with Move.
	PV []Move
	// Time is how long the member thought.
	Time time.Duration
	// Fault says why the member abstained.
	Fault string
}

// BallotState says how a member's part in a round ended.
type BallotState string

// The states of a ballot.
const (
	// Final is the member's own answer.
	Final BallotState = "final"
	// Provisional is the latest line of a member that had not answered when time ran out.
	Provisional BallotState = "provisional"
	// Unneeded marks a member that could no longer change the result, and was stopped or
	// never asked. Its latest line, if it had one, is on record but did not count.
	Unneeded BallotState = "unneeded"
	// Abstained marks a member that failed or sat the round out.
	Abstained BallotState = "abstained"
)

// Counts reports whether the ballot took part in the decision.
func (b Ballot) Counts() bool {
	return b.State == Final || b.State == Provisional
}
