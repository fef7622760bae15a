package review

import (
	"cmp"

	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Player sums up the review of one side's moves.
type Player struct {
	Name string `json:"name,omitempty"`
	// Moves counts those that were judged.
	Moves int `json:"moves"`
	// Accuracy is nil unless the whole game was reviewed.
	Accuracy     *float64 `json:"accuracy,omitempty"`
	Inaccuracies int      `json:"inaccuracies"`
	Mistakes     int      `json:"mistakes"`
	Blunders     int      `json:"blunders"`
}

// Player returns nil if none of a side's moves was judged.
func (g *Game) Player(side board.Color) *Player {
	course, moves, plies := g.graded(side)
	if len(moves) == 0 {
		return nil
	}
	counts := map[marks.Judgement]int{}
	for _, ply := range plies {
		counts[g.Positions[ply].Finding.Judgement]++
	}
	player := &Player{
		Name: g.Record.Known(side.String()), Moves: len(moves),
		Inaccuracies: counts[marks.Inaccuracy], Mistakes: counts[marks.Mistake], Blunders: counts[marks.Blunder],
	}
	if g.whole() {
		player.Accuracy = new(marks.Accuracy(course, moves))
	}
	return player
}

// Summarise returns what the totals need of a side's play, and whether it has an accuracy and so counts for them.
func (g *Game) Summarise(side board.Color) (totals.Game, bool) {
	course, moves, plies := g.graded(side)
	if len(moves) == 0 || g.Record == nil || !g.whole() {
		return totals.Game{}, false
	}
	summary := totals.NewGame(g.Record, side, course, moves, plies)
	summary.Number = g.Number
	for _, ply := range plies {
		p := g.Positions[ply]
		spell := func(move board.Move) totals.Move {
			return totals.Move{UCI: engine.Move(move.UCI(p.Chess960)), SAN: p.Board().SAN(move)}
		}
		if f := p.Finding; f.Judgement != marks.Sound {
			summary.Mistakes = append(summary.Mistakes, totals.Mistake{
				FEN: p.Board().FEN(), Key: p.Board().Key(), Ply: ply, Name: p.Name,
				Move: spell(f.Played.PV[0]), Loss: f.Loss, Judgement: f.Judgement, Better: spell(f.Better.PV[0]),
			})
		}
	}
	return summary, true
}

// whole reports whether all that was wanted of the game has been read and reviewed.
func (g *Game) whole() bool {
	return !g.CutShort && g.Unjudged() == 0 && (g.Record == nil || !g.Record.Partial)
}

// graded returns what [marks.Accuracy] needs of a side's judged moves, and the index of each among the positions.
func (g *Game) graded(side board.Color) (course []float64, moves []marks.Graded, plies []int) {
	for ply, p := range g.Positions {
		score := p.Score
		if f := p.Finding; f != nil && p.Board().SideToMove() == side {
			moves, plies = append(moves, marks.Graded{Ply: len(course), Best: f.Better.Score, Played: f.Played.Score}), append(plies, ply)
			score = cmp.Or(score, &f.Better.Score)
		}
		if score != nil && p.Path != nil {
			course = append(course, marks.CappedWinPercent(score.ForWhite(p.Board())))
		}
	}
	return course, moves, plies
}
