package pgn

import (
	"cmp"
	"fmt"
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

	if err := p.markForfeit(game); err != nil {
		return nil, err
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
		g.Result = cmp.Or(tagResult(value), g.Result)
	case strings.EqualFold(tag.Name, fenTag) && value != "":
		start, err := board.ParseFEN(plainSpelling(value))
		if err != nil {
			return err
		}
		g.Start, g.Chess960 = start, g.Chess960 || start.IsChess960()
	case strings.EqualFold(tag.Name, variantTag):
		chess960, ok := readVariant(value)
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
		case numberToken: // people misnumber moves, so the numbers are not checked
			if len(p.tokens) > 0 && p.tokens[0].kind == wordToken && p.tokens[0].text == "N" {
				return Variation{}, p.fail(tok, "N stands apart from its move, and so would mean a novelty: remove the space")
			}
		case endToken:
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
