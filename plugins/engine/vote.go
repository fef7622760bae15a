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
	// Ballots has one entry for each member that sits in this phase of the game, in the order
	// of the config file.
	Ballots []Ballot
}

// Ballot is what one member had to say when the round ended.
type Ballot struct {
	Member string
	State  BallotState
	// Move is a legal move, or NoMove if the member had none to offer.
	Move Move
	// Evaluation is the last exact one that the member gave for Move.
	Evaluation
	// PV starts with Move.
	PV []Move
	// Verdicts are the member's answers about moves that the policy put to it.
	Verdicts []Verdict
	// Time is how long the member thought.
	Time time.Duration
	// Fault says why the member abstained.
	Fault string
}

// Evaluation is a member's view of a move, from the side that plays it.
type Evaluation struct {
	// Score and WDL are as the member gave them, or nil.
	Score *Score
	WDL   *WDL
	Depth int
	// Expected is the score on the scale that all members share: the expected result, from 0
	// for a certain loss to 1 for a certain win. It means nothing if Score is nil.
	Expected float64
}

// Verdict is what a member found when it was asked about a move. It always has a score.
type Verdict struct {
	Move Move
	Evaluation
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
