package uci

import (
	"errors"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

const fenNotation = "fen"

// ParsePosition reads what follows "position". It does not know the rules of any game.
func ParsePosition(args string) (engine.Position, error) {
	start, _, moves := cutAt(args, "moves")
	notation, fen := Cut(start)

	var position engine.Position
	switch fen = trim(fen); {
	case notation == "startpos" && fen == "":
	case notation == "startpos":
		return position, errors.New(`position: the word "moves" must follow "startpos"`)
	case fen == "" || strings.Contains(notation, "/"):
		return position, errors.New(`position: expected "startpos", or "fen" and a FEN`)
	case notation == fenNotation:
		position.FEN = fen
	default:
		position.Notation, position.FEN = notation, fen
	}

	if move, rest := Cut(moves); move != "" {
		position.Moves = make([]engine.Move, 0, strings.Count(moves, " "))
		for ; move != ""; move, rest = Cut(rest) {
			position.Moves = append(position.Moves, engine.Move(move))
		}
	}
	return position, nil
}

// AppendPosition appends a "position" line.
func AppendPosition(line []byte, position engine.Position) []byte {
	line = append(line, "position "...)
	switch {
	case position.FEN == "":
		line = append(line, "startpos"...)
	case position.Notation == "":
		line = appendText(line, fenNotation+" "+position.FEN)
	default:
		line = appendText(line, position.Notation+" "+position.FEN)
	}
	return append(appendMoves(line, "moves", position.Moves), '\n')
}
