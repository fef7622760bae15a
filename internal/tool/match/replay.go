package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// maxComment is the most characters of a worker's comment on a move that are kept.
	maxComment = 4000
	// mostMembers is beyond those of any committee.
	mostMembers = 256
)

// playedPair is a worker's answer to a [pairing].
type playedPair struct {
	Games        [2]scoresheet
	DroppedLinks int
	TimeScale    float64
}

// scoresheet is a game as it travels.
type scoresheet struct {
	results.Game
	// Plies are those after the opening.
	Plies []notedPly
}

type notedPly struct {
	Move    engine.Move
	Score   *engine.Score `json:",omitzero"`
	Comment string        `json:",omitzero"`
}

// scoresheet gives a finished game from the side of A, who played this colour.
func (g *game) scoresheet(a board.Color, comments bool) scoresheet {
	sheet, position := scoresheet{Game: g.record(a)}, g.opening.End()
	for _, played := range g.plies {
		noted := notedPly{Move: engine.Move(played.move.String()), Score: played.line.Score}
		if comments {
			noted.Comment = played.comment(&position)
		}
		sheet.Plies = append(sheet.Plies, noted)
		position.Play(played.move)
	}
	return sheet
}

// replay referees a worker's pair again, and says what is wrong with it if anything is.
func (p Plan) replay(opening openings.Opening, played playedPair) (pair results.Pair, games [2]*game, err error) {
	if played.DroppedLinks < 0 || played.DroppedLinks > maxReplays || played.TimeScale < 0 || played.TimeScale > mostTimeScale {
		return pair, games, errors.New("its dropped links or its time scale are out of range")
	}
	pair.DroppedLinks, pair.TimeScale = played.DroppedLinks, played.TimeScale
	t := newTable(p)
	for i, colorOfA := range colors {
		games[i] = t.newGame(opening, colorOfA)
		if err := games[i].replay(played.Games[i], colorOfA); err != nil {
			return pair, games, fmt.Errorf("game %d %w", i+1, err)
		}
		pair.Games[i] = games[i].record(colorOfA)
	}
	return pair, games, nil
}

func (g *game) replay(sheet scoresheet, a board.Color) error {
	g.setUp()
	for _, noted := range sheet.Plies {
		if end, over := g.over(); over {
			return fmt.Errorf("goes on after %q", end.reason)
		}
		move, err := g.board.Position().ParseUCI(string(noted.Move))
		if err != nil {
			return fmt.Errorf("has the illegal move %.20q", noted.Move)
		}
		g.adjudicator.observe(g.board.Position(), noted.Score)
		g.plies = append(g.plies, ply{move: move, told: fmt.Sprintf("%.*s", maxComment, noted.Comment)})
		g.push(move)
	}

	var claimed [2]results.Part
	claimed[a], claimed[a.Other()] = sheet.A, sheet.B
	var over bool
	if g.ending, over = g.over(); !over {
		fault := claimed[g.board.Position().SideToMove()].Forfeit
		if !slices.Contains([]results.Forfeit{results.Crash, results.IllegalMove, results.Time, results.Hang}, fault) {
			return errors.New("stops before its end")
		}
		g.ending = g.forfeitBy(fault, "")
		g.reason = fmt.Sprintf("%.*s", 2*maxReason, sheet.Reason)
	}
	for color, part := range claimed {
		if part.Forfeit != g.parts[color].Forfeit || !isPossible(part.Usage, len(g.plies)) {
			return errors.New("has a forfeit, counts or times that do not fit its moves")
		}
	}
	if g.parts = claimed; g.record(a).Result != sheet.Result {
		return fmt.Errorf("is a %s for side A, and not a %.20s", g.record(a).Result, sheet.Result)
	}
	return nil
}

// isPossible reports whether a side can have used so much in a game of so many plies.
func isPossible(u results.Usage, plies int) bool {
	counts := []int{u.Moves, u.DepthMoves, u.Ponders, u.PonderHits, u.Splits, u.Overruled}
	times := []time.Duration{u.Time, u.CPU}
	for _, m := range u.Members {
		if config.CheckName(m.Name) != nil {
			return false
		}
		counts, times = append(counts, m.Proposed, m.Followed), append(times, m.Time, m.CPU)
	}
	return slices.Min(counts) >= 0 && slices.Max(counts) <= plies+1 && slices.Min(times) >= 0 && slices.Max(times) <= results.MaxTime &&
		u.Depth >= 0 && u.Nodes >= 0 && len(u.Members) <= mostMembers
}
