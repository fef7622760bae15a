package uci

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// longestTime caps times, so that sums and multiples of them cannot overflow.
const longestTime = 365 * 24 * time.Hour

// parseNumber reads a whole number. Fractions are cut off, and numbers too large are capped.
func parseNumber(word string) (int64, bool) {
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, false
	}
	const largest = 1 << 62
	return int64(max(-largest, min(f, largest))), true
}

// cutNumber splits off a leading number. Without one, it leaves text whole.
func cutNumber(text string) (n int64, rest string, ok bool) {
	word, rest := Cut(text)
	if n, ok = parseNumber(word); !ok {
		return 0, text, false
	}
	return n, rest, true
}

func toInt(n int64) int {
	return int(max(-math.MaxInt32, min(n, math.MaxInt32)))
}

func toDuration(milliseconds int64) time.Duration {
	longest := longestTime.Milliseconds()
	return time.Duration(max(-longest, min(milliseconds, longest))) * time.Millisecond
}

// cutMoves splits off leading moves. In every game that speaks UCI a move names a square,
// so it has a digit, and no keyword does.
func cutMoves(text string) (moves []engine.Move, rest string) {
	moves = make([]engine.Move, 0, strings.Count(text, " "))
	for {
		word, after := Cut(text)
		if !strings.ContainsFunc(word, func(r rune) bool { return '0' <= r && r <= '9' }) {
			break
		}
		moves, text = append(moves, engine.Move(word)), after
	}
	if len(moves) == 0 {
		return nil, text
	}
	return moves, text
}

func appendNumber(line []byte, keyword string, n int64) []byte {
	line = append(append(append(line, ' '), keyword...), ' ')
	return strconv.AppendInt(line, n, 10)
}

func appendMoves(line []byte, keyword string, moves []engine.Move) []byte {
	if len(moves) == 0 {
		return line
	}
	line = append(append(line, ' '), keyword...)
	start := len(line)
	for _, move := range moves {
		line = append(append(line, ' '), move...)
	}
	blankControls(line[start:])
	return line
}
