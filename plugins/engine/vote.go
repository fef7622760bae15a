package engine

import "time"

// Vote is the record of how a committee chose its move.
type Vote struct {
	// Policy names the voting policy.
	Policy string
	// Master names the member that wins ties.
	Master string
	// Why is the rule that decided, and Reason the same in words.
	Why    Reason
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
	// Cause is why the member abstained, and Fault the same in words, with any details.
	Cause Cause
	Fault string
}

// Cause is why a member has no move in a vote.
type Cause string

// The causes.
const (
	// Failed is a crash, an illegal move or the like.
	Failed Cause = "failed"
	// Late is neither an answer nor a line in time.
	Late Cause = "late"
	// OnStandby is a member that was not called.
	OnStandby Cause = "standby"
	// SatOut is a member that had no thread, or does not play this game.
	SatOut Cause = "sat_out"
	// Declined is a member that has nothing to say about the position.
	Declined Cause = "declined"
)

// Reason is why a move was played: a rule, and the facts that it went by. Each rule uses few of the fields.
type Reason struct {
	Rule Rule `json:"rule,omitempty"`
	// Member is the one whom the rule names. It is empty for the master.
	Member string `json:"member,omitempty"`
	// Move is the move that the rule names.
	Move Move `json:"move,omitempty"`
	// Reply is the answer to Move that the rule hopes for.
	Reply Move `json:"reply,omitempty"`
	// Votes are the winner's, and Of the number that they are set against.
	Votes float64 `json:"votes,omitempty"`
	Of    float64 `json:"of,omitempty"`
	// Expected is the mover's expected result after the move played, and Rival that after Move.
	Expected   float64 `json:"expected,omitempty"`
	Rival      float64 `json:"rival,omitempty"`
	Centipawns int     `json:"cp,omitempty"`
	// Risked is what the move played gives up against the best reply, in centipawns.
	Risked int `json:"risked,omitempty"`
	// Mate is in moves.
	Mate int `json:"mate,omitempty"`
	// Share is a part of a whole, from 0 to 1.
	Share float64 `json:"share,omitempty"`
	// Text stands in for a rule: it is a script's own account, or that of an old log.
	Text string `json:"text,omitempty"`

	// Tables is the result that endgame tables give for the mover, if they cover the position.
	Tables TableResult `json:"tables,omitempty"`
	// RuledOut are the proposals that the tables, or else a mate in one, took out of the vote.
	RuledOut []Move `json:"ruled_out,omitempty"`
	// ScriptFailed says that the rule stood in for a script.
	ScriptFailed bool `json:"script_failed,omitempty"`
}

// Rule names what decided a vote, such as "majority".
type Rule string

// TableResult is what endgame tables give for the side to move.
type TableResult string

// The results. A frail win or loss is one that the fifty-move rule may undo.
const (
	TableWin           TableResult = "win"
	TableFrailWin      TableResult = "frail_win"
	TableDraw          TableResult = "draw"
	TableFiftyMoveDraw TableResult = "fifty_move_draw"
	TableFrailLoss     TableResult = "frail_loss"
	TableLoss          TableResult = "loss"
)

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
