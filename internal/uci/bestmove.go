package uci

import (
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// nullMove is how UCI spells engine.NoMove.
const nullMove = "0000"

// ParseBestMove reads what follows "bestmove".
func ParseBestMove(args string) engine.Result {
	move, _, ponder := cutAt(args, "ponder")
	if parseAnswer(move) == engine.NoMove {
		return engine.Result{} // there is no reply to no move
	}
	return engine.Result{Move: parseAnswer(move), Ponder: parseAnswer(ponder)}
}

// parseAnswer reads a move, or any of the ways in which engines say that they have none.
func parseAnswer(text string) engine.Move {
	word, _ := Cut(text)
	switch strings.ToLower(word) {
	case nullMove, "(none)", "none", "null", "a1a1":
		return engine.NoMove
	default:
		return engine.Move(word)
	}
}

// AppendBestMove appends a "bestmove" line.
func AppendBestMove(line []byte, result engine.Result) []byte {
	line = append(line, "bestmove "...)
	if result.Move == engine.NoMove {
		return append(line, nullMove+"\n"...)
	}
	line = appendText(line, string(result.Move))
	if result.Ponder != engine.NoMove {
		line = appendText(append(line, " ponder "...), string(result.Ponder))
	}
	return append(line, '\n')
}
