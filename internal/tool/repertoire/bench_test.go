package repertoire

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/repertoire"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// randomLine plays random moves, each with a comment.
func randomLine(random *rand.Rand, at board.Position, plies int, comment string) (line []pgn.Move) {
	for legal := analysis.LegalMoves(&at); len(line) < plies && len(legal) > 0; legal = analysis.LegalMoves(&at) {
		move := legal[random.IntN(len(legal))]
		line = append(line, pgn.Move{Move: move, Comments: []string{comment}})
		at.Play(move)
	}
	return line
}

// BenchmarkReadAndCompare reads 50,000 moves in 100 chapters, compares 1,000 games of 40 moves with them,
// and gives the moves to a store, which is all that comes before the first search.
func BenchmarkReadAndCompare(b *testing.B) {
	const chapters, mainPlies, variationPlies, gamesEach, gamePlies = 100, 20, 24, 10, 80
	random := rand.New(rand.NewPCG(1, 2))
	var file, games bytes.Buffer
	for chapter := range chapters {
		main, at := randomLine(random, board.Start(), mainPlies, "A plan in a few words."), board.Start()
		for ply := range main {
			if ply < gamesEach {
				moves := append(append([]pgn.Move{}, main[:ply]...), randomLine(random, at, gamePlies-ply, "[%clk 0:03:00]")...)
				for i := range moves {
					moves[i].Variations = nil
				}
				tags := []pgn.Tag{{Name: "White", Value: "Ann"}, {Name: "Round", Value: fmt.Sprint(chapter, ".", ply)}}
				toy.Must(b, pgn.Write(&games, &pgn.Game{Tags: tags, Start: board.Start(), Moves: moves}))
			}
			main[ply].Variations = []pgn.Variation{{Moves: randomLine(random, at, variationPlies, "")}}
			at.Play(main[ply].Move)
		}
		toy.Must(b, pgn.Write(&file, &pgn.Game{Start: board.Start(), Moves: main}))
	}
	dir := b.TempDir()
	job := Job{
		File: toy.Write(b, filepath.Join(dir, "white.pgn"), file.String()), Stderr: io.Discard,
		Played: []string{toy.Write(b, filepath.Join(dir, "games.pgn"), games.String())}, Player: "Ann",
	}
	for _, stored := range []bool{false, true} {
		b.Run(fmt.Sprint("stored=", stored), func(b *testing.B) {
			for b.Loop() {
				r := &run{Job: job, file: repertoire.New(board.White)}
				toy.Must(b, r.read(b.Context()))
				if stored {
					opened, err := store.Open(filepath.Join(b.TempDir(), "a.tree"), store.Write)
					toy.Must(b, err)
					toy.Must(b, opened.ImportRepertoire(board.White, r.games()...))
					toy.Must(b, opened.Close())
				}
				b.ReportMetric(float64(r.file.Moves()), "own-moves")
				b.ReportMetric(float64(len(r.file.Departures)), "departures")
			}
		})
	}
}
