package proxy

import (
	"encoding/json"
	"time"

	"github.com/quorum/quorum/internal/spool"
	"github.com/quorum/quorum/plugins/engine"
)

// voteLogVersion is the version of the format below. Fields may be added within a version.
const voteLogVersion = 1

// voteRecord is one line of the vote log.
type voteRecord struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Game is when the game began, and is the same for all of its moves.
	Game time.Time `json:"game"`
	// Search is "move", "analysis", or "ponder" for a guess that the opponent did not play.
	Search string `json:"search"`
	// Ply counts the moves that the GUI sent, of which Last is the last.
	Ply  int         `json:"ply"`
	Last engine.Move `json:"last,omitempty"`
	// FEN is the position that was voted on. Under unchecked rules there is Position instead.
	FEN      string          `json:"fen,omitempty"`
	Chess960 bool            `json:"chess960,omitempty"`
	Position *positionRecord `json:"position,omitempty"`

	Move    engine.Move    `json:"move"`
	TimeMS  int64          `json:"time_ms"`
	Policy  string         `json:"policy"`
	Master  string         `json:"master"`
	Reason  string         `json:"reason"`
	Ballots []ballotRecord `json:"ballots"`
}

type positionRecord struct {
	Notation string        `json:"notation,omitempty"`
	FEN      string        `json:"fen,omitempty"`
	Moves    []engine.Move `json:"moves,omitempty"`
}

type ballotRecord struct {
	Member string             `json:"member"`
	State  engine.BallotState `json:"state"`
	Weight float64            `json:"weight"`
	Move   engine.Move        `json:"move,omitempty"`
	CP     *int               `json:"cp,omitempty"`
	Mate   *int               `json:"mate,omitempty"`
	WDL    []int              `json:"wdl,omitempty"`
	Depth  int                `json:"depth,omitempty"`
	PV     []engine.Move      `json:"pv,omitempty"`
	TimeMS int64              `json:"time_ms"`
	Fault  string             `json:"fault,omitempty"`
}

// voteLog writes one JSON line for each search, in the background.
type voteLog struct {
	file *spool.Log // nil if there is no log
	game time.Time
}

func newVoteLog(path string, say func(format string, args ...any)) *voteLog {
	l := &voteLog{game: time.Now()}
	if path != "" {
		l.file = spool.NewLog(path, func(err error) { say("cannot write the vote log: %v", err) })
	}
	return l
}

func (l *voteLog) newGame() {
	l.game = time.Now()
}

func (l *voteLog) record(r *round, result engine.Result) {
	if l.file == nil {
		return
	}
	// Nothing in a record can fail to marshal: weights are finite, and the rest is text and integers.
	if line, err := json.Marshal(l.describe(r, result)); err == nil {
		l.file.Append(func(out []byte) []byte { return append(append(out, line...), '\n') })
	}
}

func (l *voteLog) close() {
	if l.file != nil {
		l.file.Close()
	}
}

func (l *voteLog) describe(r *round, result engine.Result) voteRecord {
	position, _ := r.root.question(r.root.spell960)
	record := voteRecord{
		Version:  voteLogVersion,
		Time:     time.Now().UTC().Truncate(time.Millisecond),
		Game:     l.game.UTC(),
		Search:   "move",
		Ply:      len(position.Moves),
		Chess960: r.root.spell960,
		Move:     result.Move,
		TimeMS:   time.Since(r.began).Milliseconds(),
		Policy:   result.Vote.Policy,
		Master:   result.Vote.Master,
		Reason:   result.Vote.Reason,
		Ballots:  make([]ballotRecord, len(r.seats)),
	}
	if r.pondering {
		record.Search = "ponder"
	} else if r.request.Limits.Infinite {
		record.Search = "analysis"
	}
	if record.Ply > 0 {
		record.Last = position.Moves[record.Ply-1]
	}
	if r.root.game != nil {
		record.FEN = r.root.game.Position().FEN()
	} else {
		record.Position = &positionRecord{Notation: position.Notation, FEN: position.FEN, Moves: position.Moves}
	}
	for i, ballot := range result.Vote.Ballots {
		record.Ballots[i] = describeBallot(ballot, r.poll.Seats[i].Weight)
	}
	return record
}

func describeBallot(b engine.Ballot, weight float64) ballotRecord {
	record := ballotRecord{
		Member: b.Member, State: b.State, Weight: weight, Move: b.Move,
		Depth: b.Depth, PV: b.PV, TimeMS: b.Time.Milliseconds(), Fault: b.Fault,
	}
	if b.Score != nil && b.Score.Mate {
		record.Mate = &b.Score.Value
	} else if b.Score != nil {
		record.CP = &b.Score.Value
	}
	if b.WDL != nil {
		record.WDL = []int{b.WDL.Win, b.WDL.Draw, b.WDL.Loss}
	}
	return record
}
