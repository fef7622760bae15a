// Package votelog is the format of the vote log: one line of JSON for each search of a committee.
package votelog

import (
	"math"
	"time"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// Version is the version of the format. Fields may be added within a version.
const Version = 1

// expectedSteps is how finely an expected result is written.
const expectedSteps = 1e4

// Record is one line of the log.
type Record struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Game is when the game began, and is the same for all of its moves.
	Game   time.Time `json:"game"`
	Search Search    `json:"search"`
	// Ply counts the moves that the GUI sent, of which Last is the last.
	Ply  int         `json:"ply"`
	Last engine.Move `json:"last,omitempty"`
	// FEN is the position that was voted on. Under unchecked rules there is Position instead.
	FEN      string    `json:"fen,omitempty"`
	Chess960 bool      `json:"chess960,omitempty"`
	Position *Position `json:"position,omitempty"`

	Move    engine.Move `json:"move"`
	TimeMS  int64       `json:"time_ms"`
	Policy  string      `json:"policy"`
	Master  string      `json:"master"`
	Reason  string      `json:"reason"`
	Ballots []Ballot    `json:"ballots"`
}

// Search is what a search was for.
type Search string

// The kinds of search.
const (
	Move     Search = "move"
	Analysis Search = "analysis"
	// Ponder is a guess that the opponent did not play.
	Ponder Search = "ponder"
)

// Position is a position of a game whose rules are unknown, as the GUI gave it.
type Position struct {
	Notation string        `json:"notation,omitempty"`
	FEN      string        `json:"fen,omitempty"`
	Moves    []engine.Move `json:"moves,omitempty"`
}

// Ballot is an [engine.Ballot] with the weight that it had.
type Ballot struct {
	Member string             `json:"member"`
	State  engine.BallotState `json:"state"`
	Weight float64            `json:"weight"`
	judgement
	PV       []engine.Move `json:"pv,omitempty"`
	Verdicts []judgement   `json:"verdicts,omitempty"`
	TimeMS   int64         `json:"time_ms"`
	Fault    string        `json:"fault,omitempty"`
}

// judgement is a move and its value for the side that plays it.
type judgement struct {
	Move     engine.Move `json:"move,omitempty"`
	CP       *int        `json:"cp,omitempty"`
	Mate     *int        `json:"mate,omitempty"`
	WDL      *[3]int     `json:"wdl,omitempty"`
	Expected *float64    `json:"expected,omitempty"`
	Depth    int         `json:"depth,omitempty"`
}

// NewBallot describes a ballot for the log.
func NewBallot(b engine.Ballot, weight float64) Ballot {
	ballot := Ballot{
		Member: b.Member, State: b.State, Weight: weight, judgement: judge(b.Move, b.Evaluation),
		PV: b.PV, TimeMS: b.Time.Milliseconds(), Fault: b.Fault,
	}
	for _, verdict := range b.Verdicts {
		ballot.Verdicts = append(ballot.Verdicts, judge(verdict.Move, verdict.Evaluation))
	}
	return ballot
}

func judge(move engine.Move, value engine.Evaluation) judgement {
	j := judgement{Move: move, Depth: value.Depth}
	if value.WDL != nil {
		j.WDL = &[3]int{value.WDL.Win, value.WDL.Draw, value.WDL.Loss}
	}
	if value.Score == nil {
		return j
	}
	j.Expected = new(math.Round(value.Expected*expectedSteps) / expectedSteps)
	if value.Score.Mate {
		j.Mate = &value.Score.Value
	} else {
		j.CP = &value.Score.Value
	}
	return j
}

// Vote returns the vote that the record describes.
func (r Record) Vote() *engine.Vote {
	vote := &engine.Vote{Policy: r.Policy, Master: r.Master, Reason: r.Reason}
	for _, b := range r.Ballots {
		vote.Ballots = append(vote.Ballots, b.ballot())
	}
	return vote
}

func (b *Ballot) ballot() engine.Ballot {
	ballot := engine.Ballot{
		Member: b.Member, State: b.State, Move: b.Move, Evaluation: b.evaluation(),
		PV: b.PV, Time: time.Duration(b.TimeMS) * time.Millisecond, Fault: b.Fault,
	}
	for _, verdict := range b.Verdicts {
		if value := verdict.evaluation(); value.Score != nil {
			ballot.Verdicts = append(ballot.Verdicts, engine.Verdict{Move: verdict.Move, Evaluation: value})
		}
	}
	return ballot
}

func (j judgement) evaluation() engine.Evaluation {
	value := engine.Evaluation{Depth: j.Depth}
	if j.WDL != nil {
		value.WDL = &engine.WDL{Win: j.WDL[0], Draw: j.WDL[1], Loss: j.WDL[2]}
	}
	switch {
	case j.Mate != nil:
		value.Score = &engine.Score{Value: *j.Mate, Mate: true}
	case j.CP != nil:
		value.Score = &engine.Score{Value: *j.CP}
	default:
		return value
	}
	if j.Expected != nil {
		value.Expected = max(0, min(*j.Expected, 1))
	} else {
		value.Expected = voters.Scale{}.Expected(*value.Score, value.WDL)
	}
	return value
}
