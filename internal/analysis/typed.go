package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// ParseFlags reads a position as people give it with --fen and --moves: a FEN, which is empty for the start, and moves as in a PGN.
func ParseFlags(fen, moves string, chess960 bool) (*Path, error) {
	start, err := board.ParseSetup(cmp.Or(fen, board.StartFEN), chess960)
	if err != nil {
		return nil, fmt.Errorf("--fen: %w", err)
	}
	reader := pgn.NewReader(strings.NewReader(fmt.Sprintf("[FEN %q]\n\n%s\n", start.FEN(), moves)), "", pgn.Options{})
	game, err := reader.Read()
	if located, ok := errors.AsType[*textfile.Error](err); ok {
		err = located.Unwrap()
	}
	if err != nil {
		return nil, fmt.Errorf("--moves: %w", err)
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		return nil, errors.New("--moves: there is more than one game")
	}
	return PathOf(NewPath(start), game), nil
}

// PathOf returns the path that goes on with a game's main line.
func PathOf(from *Path, game *pgn.Game) *Path {
	for _, move := range game.Moves {
		from = from.After(move.Move)
	}
	return from
}
