// Package openings supplies the positions from which match games start, and names the openings of games.
package openings

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// maxOpenings bounds the memory that a file can take. The largest books in use have under three million.
const maxOpenings = 5_000_000

// Opening is the start of a game, which is not over by its end. Nobody changes its moves.
type Opening struct {
	Start board.Position
	Moves []board.Move
	// Chess960 says that the game needs engines in Chess960 mode.
	Chess960 bool
}

// End returns the position after the opening's moves.
func (o Opening) End() board.Position {
	pos := o.Start
	for _, move := range o.Moves {
		pos.Play(move)
	}
	return pos
}

// Chess960 returns the starting positions of Chess960, in the order of their numbers.
func Chess960() []Opening {
	suite := make([]Opening, board.Starts960)
	for number := range suite {
		start, err := board.Start960(number)
		if err != nil {
			panic(err) // every number below Starts960 has a position
		}
		suite[number] = Opening{Start: start, Chess960: true}
	}
	return suite
}

// Load reads every position of an EPD file, or the main line of every game of a PGN file.
// The contents say which it is, and whether it is compressed.
// A file without openings, or with a bad one, is an error.
func Load(path string, options pgn.Options) ([]Opening, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the openings: %w", err)
	}
	defer file.Close()

	text, err := textfile.Decompress(file, path)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	head, in, err := textfile.Head(text)
	if err != nil {
		return nil, fmt.Errorf("cannot read the openings in %s: %w", path, err)
	}
	if pgn.IsEPD(head) {
		return collect(path, positions(pgn.NewEPDReader(in, path, options)))
	}
	return collect(path, mainLines(pgn.NewReader(in, path, options)))
}

// A source returns a file's next opening and the line that it starts on, or io.EOF.
type source func() (opening Opening, line int, err error)

func positions(reader *pgn.EPDReader) source {
	return func() (Opening, int, error) {
		record, err := reader.ReadPosition()
		if err != nil {
			return Opening{}, 0, err
		}
		return Opening{Start: record.Position, Chess960: record.Position.IsChess960()}, record.Line, nil
	}
}

func mainLines(reader *pgn.Reader) source {
	return func() (Opening, int, error) {
		game, err := reader.Read()
		if err != nil {
			return Opening{}, 0, err
		}
		opening := Opening{Start: game.Start, Moves: make([]board.Move, len(game.Moves)), Chess960: game.Chess960}
		for i, move := range game.Moves {
			opening.Moves[i] = move.Move
		}
		return opening, game.Line, nil
	}
}

func collect(path string, next source) ([]Opening, error) {
	var suite []Opening
	for {
		opening, line, err := next()
		switch {
		case errors.Is(err, io.EOF) && len(suite) == 0:
			return nil, fmt.Errorf("%s holds no openings", path)
		case errors.Is(err, io.EOF):
			return suite, nil
		case err != nil:
			return nil, err
		case len(suite) == maxOpenings:
			return nil, fmt.Errorf("%s holds more than the limit of %d openings", path, maxOpenings)
		}
		if err := opening.check(); err != nil {
			return nil, &textfile.Error{File: path, Line: line, Err: err}
		}
		suite = append(suite, opening)
	}
}

// check says why engines cannot play on from an opening.
func (o Opening) check() error {
	game := board.NewGame(o.Start)
	for _, move := range o.Moves {
		if move == board.NoMove {
			return errors.New("an opening cannot hold a null move, since UCI has none")
		}
		game.Push(move)
	}
	if outcome := game.Outcome(); outcome != board.Ongoing {
		return fmt.Errorf("the game is already over at the end of this opening: %v", outcome)
	}
	return nil
}
