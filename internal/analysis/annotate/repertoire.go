package annotate

import (
	"io"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/repertoire"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// notedPlies is how much of a better line a note has.
const notedPlies = 6

// RemoveAnalysis takes the notes, glyphs and variations of an earlier analysis out of a game, and leaves what the user wrote.
func RemoveAnalysis(game *pgn.Game) {
	for i, move := range game.Moves {
		game.Moves[i] = withoutAnalysis(move)
	}
}

// WriteRepertoire writes a repertoire's chapters back, which it changes by marking the mistakes wherever they stand.
// A better line goes into the note, since as a variation it would become a part of the repertoire.
func WriteRepertoire(w io.Writer, chapters []pgn.Entry, mistakes []repertoire.Mistake) error {
	found := findings{}
	for _, m := range mistakes {
		found[moveAt{m.At.Path.Board().Key(), m.Move.Move}] = m.Finding
	}
	for _, chapter := range chapters {
		if game := chapter.Game; game != nil {
			found.mark(analysis.NewPath(game.Start), game.Moves)
		}
		if err := chapter.Write(w); err != nil {
			return err
		}
	}
	return nil
}

// moveAt is a move in the position with some key.
type moveAt struct {
	key  uint64
	move board.Move
}

type findings map[moveAt]*review.Finding

func (found findings) mark(path *analysis.Path, line []pgn.Move) {
	for i := range line {
		move, at := &line[i], path.Board()
		if f := found[moveAt{at.Key(), move.Move}]; f != nil {
			better := f.Better.PV[:min(len(f.Better.PV), notedPlies)]
			remarks{finding: f, text: "Better line: " + render.Moves(*at, better...) + "."}.add(move, at)
		}
		for _, variation := range move.Variations {
			found.mark(path, variation.Moves)
		}
		path = path.After(move.Move)
	}
}
