package pgn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
)

// maxVariationDepth bounds variations within variations.
const maxVariationDepth = 200

// A parser builds one game from its tokens.
type parser struct {
	file   string
	tokens []token
	// result is the one that ends the main line, if any does.
	result Result
}

func (p *parser) fail(at token, format string, args ...any) error {
	return &textfile.Error{File: p.file, Line: at.line, Err: fmt.Errorf(format, args...)}
}

func (p *parser) game() (*Game, error) {
	game := &Game{Start: board.Start(), Result: Unfinished}
	for len(p.tokens) > 0 {
		tok := p.tokens[0]
		if game.Line == 0 && tok.kind != commentToken {
			game.Line = tok.line
		}
		if tok.kind == commentToken {
			game.Comments = appendComment(game.Comments, tok)
		} else if tok.kind != tagToken {
			break
		} else if err := game.addTag(Tag{Name: tok.name, Value: tok.text}); err != nil {
			return nil, p.fail(tok, "%w", err)
		}
		p.tokens = p.tokens[1:]
	}

	main, err := p.line(game.Start, 0, token{})
	if err != nil {
		return nil, err
	}
	game.Comments, game.Moves = append(game.Comments, main.Before...), main.Moves
	if p.result != "" && p.result != Unfinished {
		game.Result = p.result
	}
	return game, nil
}

// addTag records a tag, and sets the field that it stands for.
func (g *Game) addTag(tag Tag) error {
	g.Tags = append(g.Tags, tag)
	value := strings.TrimSpace(tag.Value)
	switch {
	case strings.EqualFold(tag.Name, resultTag):
		if result, ok := results[plainSpelling(value)]; ok {
			g.Result = result
		}
	case strings.EqualFold(tag.Name, fenTag) && value != "":
		start, err := board.ParseFEN(value)
		if err != nil {
			return err
		}
		g.Start, g.Chess960 = start, g.Chess960 || start.IsChess960()
	case strings.EqualFold(tag.Name, variantTag):
		chess960, ok := variants[strings.ToLower(strings.ReplaceAll(value, " ", ""))]
		if !ok {
			return fmt.Errorf("the variant %.40q is neither chess nor Chess960", value)
		}
		g.Chess960 = g.Chess960 || chess960
	}
	return nil
}

// line reads moves from pos: the main line at depth 0, or else the variation that open opened.
func (p *parser) line(pos board.Position, depth int, open token) (Variation, error) {
	line := lineBuilder{pos: pos}
	for len(p.tokens) > 0 {
		tok := p.tokens[0]
		p.tokens = p.tokens[1:]
		switch tok.kind {
		case wordToken:
			if err := line.addWord(tok.text); err != nil {
				return Variation{}, p.fail(tok, "%w", err)
			}
		case commentToken:
			line.addComment(tok)
		case openToken:
			if err := p.branch(&line, depth+1, tok); err != nil {
				return Variation{}, err
			}
		case closeToken:
			if depth == 0 {
				return Variation{}, p.fail(tok, "')' closes no variation")
			}
			return line.Variation, nil
		case resultToken:
			if depth == 0 {
				p.result = Result(tok.text)
			}
		case faultToken:
			return Variation{}, p.fail(tok, "%s", tok.text)
		case tagToken:
			return Variation{}, p.fail(tok, "the tag %s stands among the moves", tok.name)
		case numberToken, endToken: // people misnumber moves, so the numbers are not checked
		}
	}
	if depth > 0 {
		return Variation{}, p.fail(open, "this variation is never closed with )")
	}
	return line.Variation, nil
}

// branch reads a variation on the latest move of line.
func (p *parser) branch(line *lineBuilder, depth int, open token) error {
	last := line.last()
	switch {
	case last == nil:
		return p.fail(open, "a variation must follow the move that it replaces")
	case depth > maxVariationDepth:
		return p.fail(open, "variations nest deeper than the limit of %d", maxVariationDepth)
	}
	variation, err := p.line(line.before, depth, open)
	last.Variations = append(last.Variations, variation)
	return err
}

// A lineBuilder grows a line, and keeps the positions before and after its latest move.
type lineBuilder struct {
	Variation
	before, pos board.Position
}

// last returns the latest move, or nil.
func (b *lineBuilder) last() *Move {
	if len(b.Moves) == 0 {
		return nil
	}
	return &b.Moves[len(b.Moves)-1]
}

func (b *lineBuilder) addComment(tok token) {
	comments := &b.Before
	if last := b.last(); last != nil {
		comments = &last.Comments
		if n := len(last.Variations); n > 0 {
			comments = &last.Variations[n-1].After
		}
	}
	*comments = appendComment(*comments, tok)
}

func appendComment(comments []string, tok token) []string {
	if tok.text == "" {
		return comments
	}
	return append(comments, tok.text)
}

// addWord adds an annotation, or a move with the annotation that it may end in.
func (b *lineBuilder) addWord(word string) error {
	if _, isGlyph := glyphs[word]; isGlyph || strings.HasPrefix(word, "$") {
		return b.addNAG(word)
	}
	if word == "e.p." || word == "ep" {
		return nil
	}
	san := strings.TrimRight(word, "!?")
	if err := b.addMove(san); err != nil {
		return fmt.Errorf("at move %d of %v: %w", b.pos.FullmoveNumber(), b.pos.SideToMove(), err)
	}
	if _, isGlyph := glyphs[word[len(san):]]; isGlyph {
		return b.addNAG(word[len(san):])
	}
	return nil
}

func (b *lineBuilder) addMove(san string) (err error) {
	move := board.NoMove
	if !slices.Contains(nullMoves, san) {
		if move, err = b.pos.ParseSAN(san); err != nil {
			return err
		}
	}
	b.before = b.pos
	b.Moves = append(b.Moves, Move{Move: move})
	return play(&b.pos, move)
}

func (b *lineBuilder) addNAG(word string) error {
	nag, isGlyph := glyphs[word]
	if !isGlyph {
		number, err := strconv.ParseUint(word[1:], 10, 8)
		if err != nil {
			return fmt.Errorf("%.20q is not an annotation from $0 to $255", word)
		}
		nag = NAG(number)
	}
	if last := b.last(); last != nil {
		last.NAGs = append(last.NAGs, nag)
	} else { // a verdict on the starting position, which PGN has no place for but a comment
		b.Before = append(b.Before, word)
	}
	return nil
}
