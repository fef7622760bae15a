package uci

import (
	"cmp"
	"errors"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// The words that introduce a position in chess.
const (
	startNotation = "startpos"
	fenNotation   = "fen"
)

var errNoStart = errors.New(`position: expected "startpos", or "fen" and a FEN`)

// ParsePosition reads what follows "position". It does not know the rules of any game, so all
// before "moves" is kept as it stands: see [CheckStart].
func ParsePosition(args string) (engine.Position, error) {
	start, _, moves := cutAt(args, "moves")
	notation, fen := Cut(start)

	var position engine.Position
	switch fen = trim(fen); {
	case notation == startNotation && fen == "":
	case notation == "" || notation == fenNotation && fen == "":
		return position, errNoStart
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

// CheckStart names the slip in a position whose start only another game could mean, such as
// "startpos e2e4", or a FEN without the word "fen".
func CheckStart(position engine.Position) error {
	switch notation := position.Notation; {
	case notation == startNotation:
		return errors.New(`position: the word "moves" must follow "startpos"`)
	case notation != "" && position.FEN == "" || strings.Contains(notation, "/"):
		return errNoStart
	default:
		return nil
	}
}

// AppendPosition appends a "position" line.
func AppendPosition(line []byte, position engine.Position) []byte {
	line = append(line, "position "...)
	switch {
	case position.FEN == "":
		line = appendText(line, cmp.Or(position.Notation, startNotation))
	case position.Notation == "":
		line = appendText(line, fenNotation+" "+position.FEN)
	default:
		line = appendText(line, position.Notation+" "+position.FEN)
	}
	return append(appendMoves(line, "moves", position.Moves), '\n')
}
