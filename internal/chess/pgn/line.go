package pgn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

// A lineBuilder grows a line, and keeps the positions before and after its latest move.
type lineBuilder struct {
	Variation
	before, pos board.Position
	// leading are the glyphs that wait for the first move.
	leading []NAG
}

// last returns the latest move, or nil.
func (b *lineBuilder) last() *Move {
	if len(b.Moves) == 0 {
		return nil
	}
	return &b.Moves[len(b.Moves)-1]
}

func (b *lineBuilder) addComment(text string) {
	comments := &b.Before
	if last := b.last(); last != nil {
		comments = &last.Comments
		if n := len(last.Variations); n > 0 {
			comments = &last.Variations[n-1].After
		}
	}
	*comments = appendComment(*comments, text)
}

func appendComment(comments []string, text string) []string {
	if text == "" {
		return comments
	}
	return append(comments, text)
}

// isAnnotation reports whether a word is a glyph or a run of signs, and so no move.
func isAnnotation(word string) bool {
	_, isSigns := readSigns(word)
	return isSigns || strings.HasPrefix(word, "$")
}

// addWord adds an annotation, or a move with the signs that it may end in.
func (b *lineBuilder) addWord(word string) error {
	if digits, ok := strings.CutPrefix(word, "$"); ok {
		number, err := strconv.ParseUint(digits, 10, 8)
		if err != nil {
			return fmt.Errorf("%.20q is not an annotation from $0 to $255", word)
		}
		b.annotate(word, NAG(number))
	} else if nags, ok := readSigns(word); ok {
		b.annotate(word, nags...)
	} else if err := b.addMove(word); err != nil {
		return fmt.Errorf("at move %d of %v: %w", b.pos.FullmoveNumber(), b.pos.SideToMove(), err)
	}
	return nil
}

func (b *lineBuilder) addMove(word string) error {
	move, nags, err := readMove(&b.pos, word)
	if err != nil {
		return err
	}
	before := b.pos
	if err := play(&b.pos, move); err != nil {
		return err
	}
	b.Moves = append(b.Moves, Move{Move: move, NAGs: append(b.leading, nags...)})
	b.before, b.leading = before, nil
	return nil
}

// annotate adds the glyphs that word spells.
func (b *lineBuilder) annotate(word string, nags ...NAG) {
	switch last := b.last(); {
	case len(nags) == 0:
	case last != nil:
		last.NAGs = append(last.NAGs, nags...)
	case nags[0].leads():
		b.leading = append(b.leading, nags...)
	default: // an evaluation of the starting position, which PGN has no place for but a comment
		b.Before = append(b.Before, word)
	}
}
