// Package votelog is the format of the vote log: one line of JSON for each search of a committee.
package votelog

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// Version is the version of the format. Fields may be added within a version.
const Version = 2

// expectedSteps is how finely an expected result is written.
const expectedSteps = 1e4

// Record is one line of the log.
type Record struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// GameID names the game, and Game is when it began. Version 1 has no name: see v1.go.
	GameID string    `json:"game_id"`
	Game   time.Time `json:"game"`
	Search Search    `json:"search"`
	// Ply counts the moves that the GUI sent, of which Last is the last.
	Ply  int         `json:"ply"`
	Last engine.Move `json:"last,omitempty"`
	// FEN is the position that was voted on. Under unchecked rules there is Position instead.
	FEN      string    `json:"fen,omitempty"`
	Chess960 bool      `json:"chess960,omitempty"`
	Position *Position `json:"position,omitempty"`

	Move   engine.Move `json:"move"`
	TimeMS int64       `json:"time_ms"`
	Policy string      `json:"policy"`
	Master string      `json:"master"`
	// Reason is Why in words.
	Reason string        `json:"reason"`
	Why    engine.Reason `json:"why"`
	// Chance is the seed of all that was left to chance, and Model what a human member said.
	Chance  uint64        `json:"chance,omitempty"`
	Model   *voters.Model `json:"model,omitempty"`
	Ballots []Ballot      `json:"ballots"`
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
	scoredMove
	PV       []engine.Move `json:"pv,omitempty"`
	Verdicts []scoredMove  `json:"verdicts,omitempty"`
	// Candidates are its lines, if the policy asked for several, and Replies its verdicts on a move with a reply.
	Candidates []scoredLine `json:"candidates,omitempty"`
	Replies    []scoredLine `json:"replies,omitempty"`
	TimeMS     int64        `json:"time_ms"`
	Cause      engine.Cause `json:"cause,omitempty"`
	Fault      string       `json:"fault,omitempty"`
}

// scoredMove is a move and its value for the side that plays it.
type scoredMove struct {
	Move     engine.Move `json:"move,omitempty"`
	CP       *int        `json:"cp,omitempty"`
	Mate     *int        `json:"mate,omitempty"`
	WDL      *[3]int     `json:"wdl,omitempty"`
	Expected *float64    `json:"expected,omitempty"`
	Depth    int         `json:"depth,omitempty"`
}

// scoredLine is a scored move, and the moves that it begins.
type scoredLine struct {
	scoredMove
	PV []engine.Move `json:"pv"`
}

// NewBallot describes a ballot for the log, with what else the voter saw of its seat.
func NewBallot(b engine.Ballot, seat voters.Seat) Ballot {
	ballot := Ballot{
		Member: b.Member, State: b.State, Weight: seat.Weight, scoredMove: scored(b.Move, b.Evaluation),
		PV: b.PV, TimeMS: b.Time.Milliseconds(), Cause: b.Cause, Fault: b.Fault,
	}
	for _, verdict := range b.Verdicts {
		ballot.Verdicts = append(ballot.Verdicts, scored(verdict.Move, verdict.Evaluation))
	}
	for _, c := range seat.Candidates {
		ballot.Candidates = append(ballot.Candidates, scoredLine{scored(c.Move, c.Evaluation), c.PV})
	}
	for _, r := range seat.Replies {
		ballot.Replies = append(ballot.Replies, scoredLine{scored(r.Move, r.Evaluation), []engine.Move{r.Move, r.Reply}})
	}
	return ballot
}

func scored(move engine.Move, value engine.Evaluation) scoredMove {
	m := scoredMove{Move: move, Depth: value.Depth}
	if value.WDL != nil {
		m.WDL = &[3]int{value.WDL.Win, value.WDL.Draw, value.WDL.Loss}
	}
	if value.Score == nil {
		return m
	}
	m.Expected = new(math.Round(value.Expected*expectedSteps) / expectedSteps)
	if value.Score.Mate {
		m.Mate = &value.Score.Value
	} else {
		m.CP = &value.Score.Value
	}
	return m
}

// Vote returns the vote that the record describes.
func (r Record) Vote() *engine.Vote {
	vote := &engine.Vote{Policy: r.Policy, Master: r.Master, Why: r.Why, Reason: r.Reason}
	for _, b := range r.Ballots {
		vote.Ballots = append(vote.Ballots, b.ballot())
	}
	return vote
}

func (b *Ballot) ballot() engine.Ballot {
	ballot := engine.Ballot{
		Member: b.Member, State: b.State, Move: b.Move, Evaluation: b.evaluation(),
		PV: b.PV, Time: time.Duration(b.TimeMS) * time.Millisecond, Cause: b.Cause, Fault: b.Fault,
	}
	for _, verdict := range b.Verdicts {
		if value := verdict.evaluation(); value.Score != nil {
			ballot.Verdicts = append(ballot.Verdicts, engine.Verdict{Move: verdict.Move, Evaluation: value})
		}
	}
	return ballot
}

func (m scoredMove) evaluation() engine.Evaluation {
	value := engine.Evaluation{Depth: m.Depth}
	if m.WDL != nil {
		value.WDL = &engine.WDL{Win: m.WDL[0], Draw: m.WDL[1], Loss: m.WDL[2]}
	}
	switch {
	case m.Mate != nil:
		value.Score = &engine.Score{Value: *m.Mate, Mate: true}
	case m.CP != nil:
		value.Score = &engine.Score{Value: *m.CP}
	default:
		return value
	}
	if m.Expected != nil {
		value.Expected = max(0, min(*m.Expected, 1))
	} else {
		value.Expected = voters.Scale{}.Expected(*value.Score, value.WDL)
	}
	return value
}

// Proposal returns the ballot's move if that counted in the vote, and else NoMove.
func (b *Ballot) Proposal() engine.Move {
	if b.State != engine.Final && b.State != engine.Provisional {
		return engine.NoMove
	}
	return b.Move
}

// Settled reports whether no policy had a say: the move is that of the rules, a proof, the book or the stand-in.
func (r Record) Settled() bool {
	proposed := r.Model != nil || slices.ContainsFunc(r.Ballots, func(b Ballot) bool { return b.Move == r.Move || len(b.Candidates) > 0 })
	return !proposed || r.Why.Rule == "" && r.Why.Tables != "" || r.Move == engine.NoMove || slices.Contains(r.Why.RuledOut, r.Move) ||
		slices.Contains([]engine.Rule{voters.OnlyMove, voters.MateInOne, voters.StandIn, voters.Book}, r.Why.Rule)
}

// OpensGame reports whether the record is of either side's first move in a game of chess.
func (r Record) OpensGame() bool {
	const blackIsUnmoved = "/pppppppp/8/8/"
	return r.Search == Move && r.Ply <= 1 && strings.Contains(r.FEN, blackIsUnmoved)
}

// Scaled returns the ballot as a committee would have had it if the member had this scale.
// Unlike those in the log, its expected results are not rounded.
func (b *Ballot) Scaled(scale voters.Scale) engine.Ballot {
	ballot := b.ballot()
	if ballot.Score != nil {
		ballot.Expected = scale.Expected(*ballot.Score, ballot.WDL)
	}
	for i := range ballot.Verdicts {
		verdict := &ballot.Verdicts[i]
		if verdict.Score.Mate {
			verdict.Expected = scale.Expected(*verdict.Score, nil)
			continue
		}
		// The member scored the position after the move, for the other side, and its offset applies there.
		var wdl *engine.WDL
		if verdict.WDL != nil {
			wdl = &engine.WDL{Win: verdict.WDL.Loss, Draw: verdict.WDL.Draw, Loss: verdict.WDL.Win}
		}
		verdict.Expected = 1 - scale.Expected(engine.Score{Value: -verdict.Score.Value}, wdl)
	}
	return ballot
}

// Lines returns the member's candidates, and its verdicts on replies.
func (b *Ballot) Lines() (candidates []voters.Candidate, replies []voters.Reply) {
	for _, line := range b.Candidates {
		if value := line.evaluation(); value.Score != nil {
			candidates = append(candidates, voters.Candidate{Verdict: engine.Verdict{Move: line.Move, Evaluation: value}, PV: line.PV})
		}
	}
	for _, line := range b.Replies {
		if value := line.evaluation(); value.Score != nil && len(line.PV) > 1 {
			replies = append(replies, voters.Reply{Verdict: engine.Verdict{Move: line.Move, Evaluation: value}, Reply: line.PV[1]})
		}
	}
	return candidates, replies
}
