package pgn

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

// mateWord matches a mate's length where a move is expected: #3, M3 or #-3.
var mateWord = regexp.MustCompile(`^[#M]([-+]?\d{1,4})$`)

// IsTest reports whether the record sets a task: a move to find or to avoid, or a mate.
func (r Record) IsTest() bool {
	return len(r.Best) > 0 || len(r.Avoid) > 0 || r.MateIn != 0
}

// Solved reports whether a solver passes the test by choosing move, and reporting a mate in mateIn
// moves: 0 for none, and negative if it is mated. A best move passes, and so does a mate as short
// as the record's. A move to avoid fails, and where the record asks nothing else any other passes.
func (r Record) Solved(move board.Move, mateIn int) bool {
	if !r.IsTest() || !r.Position.IsLegal(move) || slices.Contains(r.Avoid, move) {
		return false
	}
	if next := r.Position.After(move); next.InCheck() && !next.HasLegalMove() {
		mateIn = 1 // whether or not the solver says so
	}
	switch {
	case slices.Contains(r.Best, move):
		return true
	case r.MateIn > 0:
		return 0 < mateIn && mateIn <= r.MateIn
	case r.MateIn < 0:
		return r.MateIn <= mateIn && mateIn < 0
	default:
		return len(r.Best) == 0
	}
}

// readAnswers fills in the test from the operations.
func (r *Record) readAnswers() (err error) {
	if r.Best, err = r.readMoves("bm"); err != nil {
		return fmt.Errorf("bm: %w", err)
	}
	if r.Avoid, err = r.readMoves("am"); err != nil {
		return fmt.Errorf("am: %w", err)
	}
	if operands, ok := r.Operations["dm"]; ok {
		text := strings.Join(operands, " ")
		if r.MateIn, err = strconv.Atoi(strings.TrimPrefix(text, "#")); err != nil {
			return fmt.Errorf("dm: %.20q is not a number of moves", text)
		}
	}
	return nil
}

func (r *Record) readMoves(opcode string) (moves []board.Move, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(r.Operations[opcode], " "), ",", " ")) {
		if mate := mateWord.FindStringSubmatch(word); mate != nil && opcode == "bm" {
			r.MateIn, _ = strconv.Atoi(mate[1])
			continue
		}
		if strings.Trim(word, "+#!?") == "" {
			continue
		}
		move, err := r.Position.ParseSAN(word)
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}
