package proxy

import (
	"encoding/json"
	"time"

	"github.com/quorum/quorum/internal/spool"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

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
	// Nothing in a record can fail to marshal: weights and results are finite, and the rest is text and integers.
	if line, err := json.Marshal(l.describe(r, result)); err == nil {
		l.file.Append(func(out []byte) []byte { return append(append(out, line...), '\n') })
	}
}

func (l *voteLog) close() {
	if l.file != nil {
		l.file.Close()
	}
}

func (l *voteLog) describe(r *round, result engine.Result) votelog.Record {
	position, _ := r.root.question(r.root.spell960)
	record := votelog.Record{
		Version:  votelog.Version,
		Time:     time.Now().UTC().Truncate(time.Millisecond),
		Game:     l.game.UTC(),
		Search:   votelog.Move,
		Ply:      len(position.Moves),
		Chess960: r.root.spell960,
		Move:     result.Move,
		TimeMS:   time.Since(r.began).Milliseconds(),
		Policy:   result.Vote.Policy,
		Master:   result.Vote.Master,
		Reason:   result.Vote.Reason,
		Ballots:  make([]votelog.Ballot, len(r.seats)),
	}
	if r.pondering {
		record.Search = votelog.Ponder
	} else if r.request.Limits.Infinite {
		record.Search = votelog.Analysis
	}
	if record.Ply > 0 {
		record.Last = position.Moves[record.Ply-1]
	}
	if r.root.game != nil {
		record.FEN = r.root.game.Position().FEN()
	} else {
		record.Position = &votelog.Position{Notation: position.Notation, FEN: position.FEN, Moves: position.Moves}
	}
	for i, ballot := range result.Vote.Ballots {
		record.Ballots[i] = votelog.NewBallot(ballot, r.poll.Seats[i].Weight)
	}
	return record
}
