package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

// setsUp matches the start of a tag without which the moves cannot be understood.
var setsUp = regexp.MustCompile(`^(?i)\[\s*(FEN|Variant)`)

// header reads the tags and comments before the moves. It fails if the start or the rules are in doubt.
func (p *parser) header(game *Game) error {
	var fen, rules token
	for ; len(p.tokens) > 0; p.tokens = p.tokens[1:] {
		tok := p.tokens[0]
		if game.Line == 0 && tok.kind != commentToken {
			game.Line = tok.line
		}
		switch {
		case tok.kind == commentToken:
			game.Comments = appendComment(game.Comments, tok.text)
		case tok.kind == faultToken && setsUp.MatchString(tok.raw):
			return p.blame(tok, errors.New(tok.text))
		case tok.kind == faultToken && tok.raw[0] == '[':
			p.faults = append(p.faults, p.blame(tok, errors.New(tok.text)))
			game.Comments = append(game.Comments, unread(p.tokens[:1]))
		case tok.kind != tagToken:
			return p.setUp(game, fen, rules)
		default:
			game.Tags = append(game.Tags, Tag{Name: tok.name, Value: tok.text})
			switch {
			case strings.EqualFold(tok.name, resultTag):
				game.Result = cmp.Or(tagResult(strings.TrimSpace(tok.text)), game.Result)
			case strings.EqualFold(tok.name, fenTag):
				fen = tok
			case strings.EqualFold(tok.name, variantTag):
				rules = tok
			}
		}
	}
	return p.setUp(game, fen, rules)
}

// setUp gives a game its start from its FEN and Variant tags, either of which may be empty.
func (p *parser) setUp(game *Game, fen, rules token) error {
	fields := strings.Fields(cmp.Or(strings.TrimSpace(plainSpelling(fen.text)), board.StartFEN))
	switch readVariant(rules.text) {
	case unknownVariant:
		return p.blame(rules, fmt.Errorf("the variant %.40q is neither chess nor Chess960", rules.text))
	case fischerRandom:
		game.Chess960 = true
	case noCastling:
		const castling = 2
		if len(fields) > castling {
			fields[castling] = "-"
		}
	case ordinaryChess:
	}
	start, err := board.ParseSetup(strings.Join(fields, " "), game.Chess960)
	if err != nil {
		return p.blame(fen, err)
	}
	game.Start, game.Chess960 = start, game.Chess960 || start.IsChess960()
	return nil
}
