package repertoire_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/repertoire"
	"github.com/quorum/quorum/plugins/engine"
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

// BenchmarkReadAndCompare runs the command on 50,000 moves in 100 chapters and 1,000 games of 40 moves, with a new store, JSON
// and a marked file. To leave the searches aside it is interrupted after the first few. The target is 5 s.
func BenchmarkReadAndCompare(b *testing.B) {
	const chapters, mainPlies, variationPlies, gamesEach, gamePlies, firstSearches = 100, 20, 24, 10, 80, 20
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
	job := repertoire.Job{
		File: toy.Write(b, filepath.Join(dir, "white.pgn"), file.String()), Limits: results.Limits{Nodes: 1000}, JSON: true, Stderr: io.Discard,
		Played: []string{toy.Write(b, filepath.Join(dir, "games.pgn"), games.String())}, Player: "Ann",
	}
	for b.Loop() {
		ctx, interrupt := context.WithCancel(b.Context())
		searches := 0
		members := toy.Members(&toy.Engine{Name: "a", OnSearch: func(*board.Position, engine.Request) error {
			if searches++; searches == firstSearches {
				interrupt()
			}
			return nil
		}})
		var out bytes.Buffer
		job.Config, job.Start, job.Stdout = members.Config, members.Start, &out
		job.Store, job.PGN = filepath.Join(b.TempDir(), "a.tree"), filepath.Join(b.TempDir(), "marked.pgn")
		toy.Expect(b, fmt.Sprint(job.Run(ctx)), "interrupted after")
		var got report
		toy.Must(b, json.Unmarshal(out.Bytes(), &got))
		b.ReportMetric(float64(got.Moves), "own-moves")
		b.ReportMetric(float64(len(got.Departures)), "departures")
		interrupt()
	}
}
