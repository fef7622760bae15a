package uci

import (
	"fmt"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// ParseGo reads what follows "go". A limit without its number is an error, and counts as zero
// in the limits that are returned with it, so that the search can still end in a move.
func ParseGo(args string) (limits engine.Limits, err error) {
	word, rest := Cut(args)
	number := func() (n int64) {
		var ok bool
		if n, rest, ok = cutNumber(rest); !ok {
			err = fmt.Errorf("go: %s needs a number", word)
		}
		return n
	}
	for ; word != ""; word, rest = Cut(rest) {
		switch word {
		case "wtime":
			limits.WhiteTime = new(toDuration(number()))
		case "btime":
			limits.BlackTime = new(toDuration(number()))
		case "winc":
			limits.WhiteInc = new(toDuration(number()))
		case "binc":
			limits.BlackInc = new(toDuration(number()))
		case "movetime":
			limits.MoveTime = new(toDuration(number()))
		case "movestogo":
			limits.MovesToGo = new(toInt(number()))
		case "depth":
			limits.Depth = new(toInt(number()))
		case "mate":
			limits.Mate = new(toInt(number()))
		case "nodes":
			limits.Nodes = new(number())
		case "infinite":
			limits.Infinite = true
		case "ponder":
			limits.Ponder = true
		case "searchmoves":
			limits.SearchMoves, rest = cutMoves(rest)
		default:
			limits.Extra = append(limits.Extra, word)
		}
	}
	return limits, err
}

// AppendGo appends a "go" line.
func AppendGo(line []byte, limits engine.Limits) []byte {
	line = append(line, "go"...)
	if limits.Ponder {
		line = append(line, " ponder"...)
	}
	line = appendTime(line, "wtime", limits.WhiteTime)
	line = appendTime(line, "btime", limits.BlackTime)
	line = appendTime(line, "winc", limits.WhiteInc)
	line = appendTime(line, "binc", limits.BlackInc)
	line = appendLimit(line, "movestogo", limits.MovesToGo)
	line = appendTime(line, "movetime", limits.MoveTime)
	line = appendLimit(line, "depth", limits.Depth)
	line = appendLimit(line, "nodes", limits.Nodes)
	line = appendLimit(line, "mate", limits.Mate)
	if limits.Infinite {
		line = append(line, " infinite"...)
	}
	for _, word := range limits.Extra {
		line = appendText(append(line, ' '), word)
	}
	// Most engines take every word after "searchmoves" for a move, so it comes last.
	return append(appendMoves(line, "searchmoves", limits.SearchMoves), '\n')
}

func appendLimit[N int | int64](line []byte, keyword string, limit *N) []byte {
	if limit == nil {
		return line
	}
	return appendNumber(line, keyword, int64(*limit))
}

func appendTime(line []byte, keyword string, limit *time.Duration) []byte {
	if limit == nil {
		return line
	}
	milliseconds := limit.Milliseconds()
	if *limit > 0 {
		// Many engines read zero as no limit at all.
		milliseconds = max(milliseconds, 1)
	}
	return appendNumber(line, keyword, milliseconds)
}
