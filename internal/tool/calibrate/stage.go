package calibrate

import (
	"context"
	"errors"
	"time"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/match"
)

// openingSeed shuffles the suite before it is cut into parts.
const openingSeed = 1

// Each kind of game has its own part of the opening suite.
const (
	memberOpenings = iota
	heatOpenings
	finalOpenings
	freshOpenings
	openingParts
)

// stage is the games between two players.
type stage struct {
	a, b player
	// openings is its part of the suite.
	openings  int
	allowance time.Duration
}

// play plays a stage for its allowance of time, and at least one pair, and returns the games and
// the path of their PGN. Its files are named by its conditions, so a changed engine or setting
// starts new ones and overwrites nothing.
func (c *calibration) play(ctx context.Context, s stage) (_ results.Tally, pgn string, err error) {
	suite := match.Shuffle(openings.Builtin(), openingSeed)
	size := len(suite) / openingParts
	duel := match.Duel{Openings: suite[s.openings*size:][:size], Concurrency: c.Concurrency}
	if cores := max(s.a.cores, s.b.cores); cores > 0 {
		duel.Concurrency = min(c.Concurrency, c.Cores/cores)
	}
	if duel.A, err = s.a.side(c.Environment); err != nil {
		return results.Tally{}, "", err
	}
	if duel.B, err = s.b.side(c.Environment); err != nil {
		return results.Tally{}, "", err
	}
	id := duel.Conditions().ID()
	duel.Out, duel.PGN = c.folder.file(id+".jsonl"), c.folder.file(id+".pgn")

	label := s.a.name + " against " + s.b.name
	if s.openings == freshOpenings {
		label = "Verdict: " + label
	}
	watch := c.startWatch(id, label)
	var saveErr error
	charged := -1 // pairs; those of earlier runs have been paid for
	duel.Enough = func(tally *results.Tally) bool {
		pairs := tally.Pairs.Total()
		if charged >= 0 && pairs > charged {
			watch.tick()
			saveErr = errors.Join(saveErr, c.folder.save())
		}
		charged = pairs
		// The saved time decides, so that a stage which has ended stays ended when it is resumed.
		return saveErr != nil || pairs > 0 && c.folder.state.Spent[id] >= s.allowance
	}
	tally, err := duel.Play(ctx)
	c.spent += c.folder.state.Spent[id]
	return tally, duel.PGN, errors.Join(err, saveErr)
}

// watch measures the time of one stage, over all the runs that have worked on it.
type watch struct {
	*calibration
	id, label string
	from      time.Time
}

func (c *calibration) startWatch(id, label string) watch {
	before := c.folder.state.Spent[id]
	c.bar.Show(c.spent+before, label)
	return watch{calibration: c, id: id, label: label, from: time.Now().Add(-before)}
}

func (w watch) elapsed() time.Duration {
	return time.Since(w.from)
}

// tick charges the time so far to the stage.
func (w watch) tick() {
	w.folder.state.Spent[w.id] = w.elapsed()
	w.bar.Show(w.spent+w.elapsed(), w.label)
}
