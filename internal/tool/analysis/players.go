package analysis

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/analysis/review"
)

// mostTurningPoints is how many of a game's marked moves are picked out.
const mostTurningPoints = 6

// reviewView sums up the review of a game.
type reviewView struct {
	Game int `json:"game"`
	// White or Black is nil if none of that side's moves was judged.
	White *playerView `json:"white,omitempty"`
	Black *playerView `json:"black,omitempty"`
	// TurningPoints are the marked moves that lost most, in the order of play.
	TurningPoints []turningPointView `json:"turning_points,omitempty"`
}

type playerView struct {
	Name string `json:"name,omitempty"`
	// Moves counts those that were judged.
	Moves        int     `json:"moves"`
	Accuracy     float64 `json:"accuracy"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
}

type turningPointView struct {
	// Ply counts the game's positions before this one.
	Ply  int    `json:"ply"`
	Name string `json:"name"`
	moveView
	Loss      float64          `json:"loss"`
	Judgement review.Judgement `json:"judgement"`
}

// newReviewView returns nil for a game in which no move was judged.
func newReviewView(game *Game) *reviewView {
	v := &reviewView{Game: game.Number, White: newPlayerView(game, board.White), Black: newPlayerView(game, board.Black)}
	if v.White == nil && v.Black == nil {
		return nil
	}
	var points []turningPointView
	for ply, p := range game.Positions {
		if p.Finding != nil && p.Finding.Judgement() != review.Sound {
			points = append(points, turningPointView{ply, p.Name, p.describeMove(p.Played), p.Finding.Loss(), p.Finding.Judgement()})
		}
	}
	slices.SortStableFunc(points, func(a, b turningPointView) int { return cmp.Compare(b.Loss, a.Loss) })
	v.TurningPoints = points[:min(len(points), mostTurningPoints)]
	slices.SortFunc(v.TurningPoints, func(a, b turningPointView) int { return a.Ply - b.Ply })
	return v
}

func newPlayerView(game *Game, side board.Color) *playerView {
	var course []float64
	var moves []review.Graded
	marks := map[review.Judgement]int{}
	for _, p := range game.Positions {
		if p.Finding != nil && p.Board.SideToMove() == side {
			moves = append(moves, review.Graded{Ply: len(course), Loss: p.Finding.Loss()})
			marks[p.Finding.Judgement()]++
		}
		switch {
		case p.Score != nil:
			course = append(course, p.winPercent(*p.Score))
		case p.Finding != nil:
			course = append(course, p.winPercent(p.Finding.Better.Score))
		}
	}
	if len(moves) == 0 {
		return nil
	}
	return &playerView{
		Name: game.player(side), Moves: len(moves), Accuracy: round(review.Accuracy(course, moves), percentSteps),
		Inaccuracies: marks[review.Inaccuracy], Mistakes: marks[review.Mistake], Blunders: marks[review.Blunder],
	}
}
