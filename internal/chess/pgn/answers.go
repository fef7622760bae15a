package pgn

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

var (
	// mateLength matches a mate's length among moves: #3, M3, "mate in 3", or #-3 for the side that is mated.
	mateLength = regexp.MustCompile(`(?i)(?:^| )(?:#|M|mate(?: in)?) ?([-+]?\d{1,4})(?: |$)`)
	// moveNumber matches "1." or "12..." or "..." before the first move.
	moveNumber = regexp.MustCompile(`^ *\d* ?\.[. ]*`)
	// separator matches what parts one move from the next, with the first letter of that.
	separator = regexp.MustCompile(`(?:[,|]| or |/) *([a-hKQRBNO0][-a-hx1-8])`)
	// spacedOut matches the two sides of a space within a move, as in "N f3", "e2 - e4" and "e8 = Q".
	spacedOut = []*regexp.Regexp{
		regexp.MustCompile(`([a-h][18]) ?= ?([QRBN](?:\W|$))`),
		regexp.MustCompile(`([KQRBNOa-h1-8] ?[-x:]) ([a-hO])`),
		regexp.MustCompile(`([KQRBNOa-h1-8]) ([-x:][a-hO])`),
		regexp.MustCompile(`((?:^|[ (,])[KQRBN]) ([a-h])`),
	}
)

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
	} else if mateIn == 1 {
		mateIn = 0 // the board refutes the claim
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
	best := r.operands("bm")
	if mate := mateLength.FindStringSubmatch(best); mate != nil {
		r.MateIn, _ = strconv.Atoi(mate[1]) // the pattern holds four digits at most
		best = strings.Replace(best, mate[0], " ", 1)
	}
	if r.Best, err = readMoves(&r.Position, best); err != nil {
		return fmt.Errorf("bm: %w", err)
	}
	if r.Avoid, err = readMoves(&r.Position, r.operands("am")); err != nil {
		return fmt.Errorf("am: %w", err)
	}
	if text := r.operands("dm"); text != "" {
		mateIn, err := strconv.Atoi(strings.Trim(text, "#M., "))
		switch {
		case err != nil:
			return fmt.Errorf("dm: %.20q is not a number of moves", text)
		case r.MateIn != 0 && r.MateIn != mateIn:
			return fmt.Errorf("bm says mate in %d, but dm says %d", r.MateIn, mateIn)
		}
		r.MateIn = mateIn
	}
	return nil
}

// operands returns those of an opcode in plain spelling, with one space between words.
func (r *Record) operands(opcode string) string {
	return strings.Join(strings.Fields(plainSpelling(strings.Join(r.Operations[opcode], " "))), " ")
}

// readMoves reads a list of alternative moves, in SAN or UCI, however it is punctuated.
func readMoves(pos *board.Position, text string) (moves []board.Move, err error) {
	text = strings.ReplaceAll(moveNumber.ReplaceAllString(text, ""), " - O", "-O")
	for _, pattern := range spacedOut {
		text = pattern.ReplaceAllString(text, "$1$2")
	}
	for word := range strings.FieldsSeq(separator.ReplaceAllString(text, " $1")) {
		word = strings.Trim(word, `,()[]{}'"`)
		if _, isSigns := readSigns(word); isSigns || strings.Trim(word, "-:/") == "" {
			continue
		}
		move, _, err := readMove(pos, word)
		switch {
		case err != nil:
			return nil, err
		case move == board.NoMove:
			return nil, errors.New("a null move cannot be an answer")
		case !slices.Contains(moves, move):
			moves = append(moves, move)
		}
	}
	return moves, nil
}
