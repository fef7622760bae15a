package pgn

import (
	"slices"
	"strings"
)

// markForfeit turns the last word into the result if it is a forfeit that the Result tag
// confirms. After a move number, or before another result, "0-0" is castling all the same.
func (p *parser) markForfeit(game *Game) {
	last := p.lastBefore(len(p.tokens))
	if last < 0 || p.tokens[last].kind != wordToken {
		return
	}
	tok := &p.tokens[last]
	result, isForfeit := forfeits[tok.text]
	if before := p.lastBefore(last); !isForfeit || (before >= 0 && p.tokens[before].kind == numberToken) {
		return
	}
	switch tagged := tagResult(game.Tag(resultTag)); {
	case tagged == result && (result == DoubleForfeit || plainSpelling(game.Tag(resultTag)) == tok.text):
		tok.kind, tok.text = resultToken, string(result)
	case game.Tag(resultTag) == "" && tok.text == string(DoubleForfeit) && p.lacksNumber(last):
		tok.kind, tok.text = faultToken, `0-0 could be castling or a double forfeit: write O-O, or add [Result "0-0"]`
	}
}

// lastBefore returns the index of the last token before end that is no comment, or -1.
func (p *parser) lastBefore(end int) int {
	for end--; end >= 0 && p.tokens[end].kind == commentToken; {
		end--
	}
	return end
}

// lacksNumber reports whether the word at an index follows a numbered pair of moves, and so would be numbered if it were a move.
func (p *parser) lacksNumber(index int) bool {
	moves := 0
	for _, tok := range slices.Backward(p.tokens[:index]) {
		switch tok.kind {
		case numberToken:
			return moves == 2 || (moves == 1 && strings.Count(tok.text, ".") > 1)
		case closeToken:
			return false
		case wordToken:
			if !isAnnotation(tok.text) {
				moves++
			}
		default:
		}
	}
	return false
}
