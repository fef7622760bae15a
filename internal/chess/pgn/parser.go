package pgn

import (
	"errors"
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
)

// maxVariationDepth bounds variations within variations.
const maxVariationDepth = 200

var errZeroByte = errors.New("a zero byte is no text: if the file is UTF-16, save it with a byte order mark, or as UTF-8")

// A parser builds one game from its tokens.
type parser struct {
	file string
	// tokens are those that are still to be read.
	tokens []token
	// result is the one that ends the main line, if any does.
	result Result
	faults []*textfile.Error
	// partial says that the main line may be longer than what was read of it.
	partial bool
}

func (p *parser) blame(at token, err error) *textfile.Error {
	if strings.ContainsRune(at.raw, 0) {
		err = errZeroByte
	}
	return &textfile.Error{File: p.file, Line: at.line, Err: err}
}

func (p *parser) game(chess960 bool) (*Game, error) {
	game := &Game{Start: board.Start(), Chess960: chess960, Result: Unfinished}
	if err := p.header(game); err != nil {
		return nil, err
	}
	p.markForfeit(game)
	main := p.line(game.Start, 0)
	game.Comments, game.Moves = append(game.Comments, main.Before...), main.Moves
	game.Faults, game.Partial = p.faults, p.partial
	if p.result != "" && p.result != Unfinished {
		game.Result = p.result
	}
	switch {
	case len(p.faults) == 0:
		return game, nil
	case len(game.Tags) == 0 && len(game.Moves) == 0:
		return nil, p.faults[0]
	default:
		return game, p.faults[0]
	}
}

// line reads moves from pos: the main line at depth 0, or else a variation, as far as its closing bracket.
func (p *parser) line(pos board.Position, depth int) Variation {
	line := lineBuilder{pos: pos}
	for len(p.tokens) > 0 && (depth == 0 || p.tokens[0].kind != closeToken) {
		rest := p.tokens
		if rest[0].kind == numberToken && len(rest) > 1 && rest[1].kind == wordToken {
			p.tokens = rest[1:] // People misnumber moves, so the numbers are not checked.
		}
		tok := p.tokens[0]
		p.tokens = p.tokens[1:]
		if err := p.add(&line, tok, rest[0].kind == numberToken, depth); err != nil {
			p.faults, p.tokens = append(p.faults, p.blame(tok, err)), rest
			line.addComment(unread(p.skipLine(depth)))
		}
	}
	return line.Variation
}

// add gives a line its next token, which may follow a move number.
func (p *parser) add(line *lineBuilder, tok token, numbered bool, depth int) error {
	switch tok.kind {
	case wordToken:
		if numbered && tok.text == "N" {
			return errors.New("the N stands apart from its move, and so would mean a novelty: remove the space")
		}
		return line.addWord(tok.text)
	case commentToken:
		line.addComment(tok.text)
	case openToken:
		return p.branch(line, depth+1, tok)
	case closeToken:
		return errors.New("')' closes no variation")
	case resultToken:
		if depth == 0 {
			p.result = Result(tok.text)
		}
	case faultToken:
		return errors.New(tok.text)
	case tagToken:
		return fmt.Errorf("the tag %s stands among the moves", tok.name)
	case numberToken, endToken:
	}
	return nil
}

// branch reads a variation on the latest move of line.
func (p *parser) branch(line *lineBuilder, depth int, open token) error {
	last := line.last()
	switch {
	case last == nil:
		return errors.New("a variation must follow the move that it replaces")
	case depth > maxVariationDepth:
		return fmt.Errorf("variations nest deeper than the limit of %d", maxVariationDepth)
	}
	faults := len(p.faults)
	if variation := p.line(line.before, depth); len(variation.Moves) > 0 || len(p.faults) == faults {
		last.Variations = append(last.Variations, variation)
	} else { // Other programs refuse a variation without moves.
		line.addComment(strings.Join(variation.Before, " "))
	}
	if len(p.tokens) > 0 {
		p.tokens = p.tokens[1:]
	} else if !p.partial { // The variation has swallowed the rest of the game.
		p.faults, p.partial = append(p.faults, p.blame(open, errors.New("this variation is never closed with )"))), true
	}
	return nil
}

// skipLine passes over the rest of a line with its variations, and returns it. A game keeps its result.
func (p *parser) skipLine(depth int) []token {
	p.partial = p.partial || depth == 0
	end, nested := 0, 0
	for ; end < len(p.tokens); end++ {
		kind := p.tokens[end].kind
		if nested <= 0 && (kind == closeToken && depth > 0 || kind == resultToken && depth == 0) {
			break
		}
		switch kind {
		case openToken:
			nested++
		case closeToken:
			nested--
		default:
		}
	}
	skipped := p.tokens[:end]
	p.tokens = p.tokens[end:]
	return skipped
}

// unread makes a comment of text that could not be read.
func unread(tokens []token) string {
	var text strings.Builder
	for i, tok := range tokens {
		if i > 0 && tok.start > tokens[i-1].end {
			text.WriteByte(' ')
		}
		text.WriteString(tok.raw)
	}
	// A command such as [%eval 0.3] is broken up, or it would be taken to speak of the last good move.
	return comment("Not read: " + strings.ReplaceAll(text.String(), "[%", "[ %")).text
}
