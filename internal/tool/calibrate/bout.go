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

// bout is the outcome of one stage's games.
type bout struct {
	results.Tally
	// games is the path of their PGN.
	games string
}

// play has two sides play for an allowance of time, and at least one pair. Its files are named
// by its conditions, so a changed engine or setting starts new ones and overwrites nothing.
func (c *calibration) play(ctx context.Context, a, b entrant, part int, allowance time.Duration) (_ bout, err error) {
	suite := match.Shuffle(openings.Builtin(), openingSeed)
	size := len(suite) / openingParts
	plan := match.Plan{Openings: suite[part*size : (part+1)*size], Pairs: results.MaxPairs, Concurrency: c.Concurrency}
	conditions := results.Conditions{Adjudication: match.DefaultAdjudication, Patience: match.DefaultPatience}
	conditions.Openings = match.Identify("calibration", plan.Openings)
	if conditions.A, plan.A, err = c.enter(a); err != nil {
		return bout{}, err
	}
	if conditions.B, plan.B, err = c.enter(b); err != nil {
		return bout{}, err
	}

	id := conditions.ID()
	store, err := results.Open(conditions, c.folder.file(id+".jsonl"), c.folder.file(id+".pgn"))
	if err != nil {
		return bout{}, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	watch := c.startWatch(id, a.purpose+a.name+" against "+b.name)
	var saveErr error
	plan.OnPair = func(results.Pair) {
		watch.tick()
		saveErr = c.folder.save()
	}
	// The saved time decides, so that a stage which has ended stays ended when it is resumed.
	plan.Enough = func() bool {
		return saveErr != nil || store.Main.Pairs.Total() > 0 && c.folder.state.Spent[id] >= allowance
	}
	err = match.Run(ctx, plan, store)
	c.spent += c.folder.state.Spent[id]
	return bout{Tally: store.Main, games: c.folder.file(id + ".pgn")}, errors.Join(err, saveErr)
}

func (c *calibration) enter(e entrant) (results.Side, match.Starter, error) {
	side, err := match.CommitteeSide(c.Environment, e.name, e.config)
	if err != nil {
		return results.Side{}, nil, err
	}
	side.Limits = results.Limits{MoveTime: e.moveTime}
	return side.Side, side.Start, nil
}

// watch measures the time of one stage, over all the runs that have worked on it.
type watch struct {
	*calibration
	id, stage string
	from      time.Time
}

func (c *calibration) startWatch(id, stage string) watch {
	before := c.folder.state.Spent[id]
	c.OnProgress(c.spent+before, stage)
	return watch{calibration: c, id: id, stage: stage, from: time.Now().Add(-before)}
}

func (w watch) elapsed() time.Duration {
	return time.Since(w.from)
}

// tick charges the time so far to the stage.
func (w watch) tick() {
	w.folder.state.Spent[w.id] = w.elapsed()
	w.OnProgress(w.spent+w.elapsed(), w.stage)
}
