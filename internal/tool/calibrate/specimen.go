package calibrate

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"

	"github.com/quorum/quorum/internal/chess/pgn"
)

// specimen is a position from a game, and the points that its side to move went on to make.
type specimen struct {
	fen    string
	points float64
}

// collect draws positions evenly from the games in some files, in a random order.
func collect(paths []string) (specimens []specimen, err error) {
	random, seen := rand.New(rand.NewPCG(openingSeed, 0)), 0
	keep := func(next specimen) {
		place := random.IntN(seen + 1)
		if seen++; len(specimens) < mostSurveyed {
			specimens = append(specimens, next)
			specimens[len(specimens)-1] = specimens[place]
		}
		if place < len(specimens) {
			specimens[place] = next
		}
	}
	for _, path := range paths {
		if err := readSpecimens(path, keep); err != nil {
			return nil, err
		}
	}
	return specimens, nil
}

var whitePoints = map[pgn.Result]float64{pgn.WhiteWins: 1, pgn.Draw: 0.5, pgn.BlackWins: 0}

func readSpecimens(path string, keep func(specimen)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for games := pgn.NewReader(file, path, pgn.Options{}); ; {
		game, err := games.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		position := game.Start
		points := [...]float64{whitePoints[game.Result], 1 - whitePoints[game.Result]}
		for _, move := range game.Moves {
			keep(specimen{position.FEN(), points[position.SideToMove()]})
			position.Play(move.Move)
		}
	}
}
