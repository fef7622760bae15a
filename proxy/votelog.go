package proxy

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/spool"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/proxy/internal/round"
)

// gameIDLength is in letters of five random bits.
const gameIDLength = 12

// voteLog writes one JSON line for each search, in the background.
type voteLog struct {
	file  *spool.Log // nil if there is no log
	close func()

	gameID string
	began  time.Time
	// nextPly follows that of the game's latest vote, and is zero before its first.
	nextPly int
}

// openLog replaces the log with that of the config.
func (c *Committee) openLog() {
	if c.log.file != nil {
		c.log.close()
	}
	c.log = new(voteLog)
	c.log.newGame()
	if c.config.Log != "" {
		c.log.file = spool.NewLog(c.config.Log, func(err error) { c.env.say("cannot write the vote log: %v", err) })
		c.log.close = c.own(c.log.file.Close)
	}
}

func (l *voteLog) newGame() {
	l.gameID, l.began, l.nextPly = strings.ToLower(rand.Text()[:gameIDLength]), time.Now(), 0
}

func (l *voteLog) record(setup round.Setup, result round.Outcome) {
	if l.file == nil {
		return
	}
	// Nothing in a record can fail to marshal: weights and results are finite, and the rest is text and integers.
	if line, err := json.Marshal(l.describe(setup, result)); err == nil {
		l.file.Append(func(out []byte) []byte { return append(append(out, line...), '\n') })
	}
}

func (l *voteLog) describe(setup round.Setup, result round.Outcome) votelog.Record {
	position, _, _ := setup.Root.Question(setup.Root.Spells960())
	record := votelog.Record{
		Version:  votelog.Version,
		Time:     time.Now().UTC().Truncate(time.Millisecond),
		Search:   votelog.Move,
		Ply:      len(position.Moves),
		Chess960: setup.Root.Spells960(),
		Move:     result.Move,
		TimeMS:   time.Since(setup.Began).Milliseconds(),
		Policy:   result.Vote.Policy,
		Master:   result.Vote.Master,
		Reason:   result.Vote.Reason,
		Why:      result.Vote.Why,
		Chance:   setup.Chance,
		Ballots:  make([]votelog.Ballot, len(setup.Members)),
	}
	if result.Pondering {
		record.Search = votelog.Ponder
	} else if setup.Request.Limits.Infinite {
		record.Search = votelog.Analysis
	}
	if model := result.Poll.Model; len(model.Likely)+len(model.Replies) > 0 || model.Doubt != "" {
		record.Model = &model
	}
	if record.Ply > 0 {
		record.Last = position.Moves[record.Ply-1]
	}
	if game := setup.Root.Game(); game != nil {
		record.FEN = game.Position().FEN()
	} else {
		record.Position = &votelog.Position{Notation: position.Notation, FEN: position.FEN, Moves: position.Moves}
	}
	for i, ballot := range result.Vote.Ballots {
		record.Ballots[i] = votelog.NewBallot(ballot, result.Poll.Seats[i])
	}
	// Some GUIs never send "ucinewgame".
	if record.OpensGame() && record.Ply < l.nextPly {
		l.newGame()
	}
	record.GameID, record.Game, l.nextPly = l.gameID, l.began.UTC(), record.Ply+1
	return record
}
