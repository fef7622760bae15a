package pgn

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/chess/board"
)

// label matches what lists put before a position: a number, "FEN:" or "position fen", and a quote.
var label = regexp.MustCompile(`^(?i)(\d+[.):]?\s+)?((position\s+)?fen[:\s]+)?"?`)

// fenFields are the fields of a FEN as a line gives them. One that it leaves out is empty.
type fenFields struct {
	placement, side, castling, enPassant, halfmove, fullmove string
}

func withoutLabel(line string) string {
	if first, _ := cutField(line); isBoard(first) {
		return line
	}
	return line[len(label.FindString(line)):]
}

// isBoard reports whether a word has the shape of a FEN's first field.
func isBoard(word string) bool {
	const ranks = 8
	return strings.Count(strings.TrimSuffix(word, "/"), "/") == ranks-1
}

// cutField returns the next field of a FEN in plain spelling, or "" if punctuation or nothing is next.
func cutField(text string) (field, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(`;,|"`, char) })
	if end < 0 {
		end = len(text)
	}
	return plainSpelling(text[:end]), text[end:]
}

// cutFEN takes the position from the start of a line. Suites have a dash too many or too few,
// and none, one or both of the move counters.
func cutFEN(line string) (fields fenFields, rest string) {
	fields.placement, rest = cutField(line)
	fields.side, rest = cutField(rest)
	for _, field := range []*string{&fields.castling, &fields.enPassant} {
		switch next, after := cutField(rest); {
		case next == "" || isNumber(next) || namedOpcodes[strings.ToLower(next)]:
		case next[0] == '-' && namedOpcodes[strings.TrimLeft(next, "-")]:
			*field = "-"
		default:
			*field, rest = next, after
		}
	}
	for _, counter := range []*string{&fields.halfmove, &fields.fullmove} {
		next, after := cutField(rest)
		for next != "" && strings.Trim(next, "-") == "" {
			rest = after
			next, after = cutField(rest)
		}
		if isNumber(next) {
			*counter, rest = next, after
		}
	}
	// This quote closes one that stood before the position.
	return fields, strings.TrimPrefix(rest, `"`)
}

func isNumber(word string) bool { return word != "" && strings.TrimFunc(word, isDigit) == "" }

// position builds the position, with the counters that the operations may give.
func (f fenFields) position(operations map[string][]string, chess960 bool) (board.Position, error) {
	switch {
	case !strings.Contains(f.placement, "/"):
		return board.Position{}, errors.New("the line does not start with a position: make it a comment with #")
	case f.side == "":
		return board.Position{}, errors.New("the side to move is missing")
	}
	castling := "KQkq" // of which ParseSetup keeps what the kings and rooks allow
	if f.castling != "" {
		castling = cmp.Or(strings.ReplaceAll(f.castling, "-", ""), "-")
	}
	if strings.Trim(f.enPassant, "-") == "" {
		f.enPassant = "-"
	}
	counter := func(field, opcode, fallback string) string {
		return cmp.Or(field, strings.Join(operations[opcode], " "), fallback)
	}
	pos, err := board.ParseSetup(strings.Join([]string{
		strings.TrimSuffix(f.placement, "/"), strings.ToLower(f.side), castling, f.enPassant,
		counter(f.halfmove, "hmvc", "0"), counter(f.fullmove, "fmvn", "1"),
	}, " "), chess960)
	if err == nil && f.castling == "" && strings.Fields(pos.FEN())[2] != "-" {
		return board.Position{}, errors.New("the castling rights are missing, and a king and rook stand where they could have one")
	}
	return pos, err
}
