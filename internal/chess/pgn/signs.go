package pgn

import (
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

// redundant stands for a mark that says only what the move itself shows.
const redundant NAG = 0

// signs are what people print after a move, in place of "$1" and the like. Where PGN has a glyph
// for each side, as for the initiative, the sign names no side and gets the first, as on Lichess.
var signs = map[string]NAG{
	"+": redundant, "#": redundant, ".": redundant,
	"ep": redundant, "EP": redundant, "e.p": redundant, "E.P": redundant,

	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7,
	"=": 10, "∞": 13, "~": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21,
	"⨀": 22, "⊙": 22, "○": 26, "⟳": 32, "↻": 32, "↑↑": 32, "↑": 36, "→": 40,
	"=∞": 44, "=/∞": 44, "∞/=": 44, "⯹": 44, "⇆": 132, "⇄": 132, "⨁": 138, "⊕": 138,
	"∆": 140, "Δ": 140, "△": 140, "∇": 141, "⌓": 142, "≥": 142, "≤": 143, "N": 146, "TN": 146,
}

const (
	// longestSign is the most bytes in a key of signs.
	longestSign = len("↑↑")
	// leadingSigns may also stand before a move and its number, as in "(⌓5.Nf3)".
	leadingSigns = "∆Δ△∇⌓≥≤"
)

// leads reports whether a glyph introduces a move, like "better is".
func (n NAG) leads() bool { return n >= 140 && n <= 145 }

// readSigns reads a run of signs, such as "?!±", and reports whether text is nothing else.
func readSigns(text string) (nags []NAG, ok bool) {
	for text != "" {
		size := min(longestSign, len(text)) + 1
		var nag NAG
		for ok = false; !ok; nag, ok = signs[text[:size]] {
			if size--; size == 0 {
				return nil, false
			}
		}
		if text = text[size:]; nag != redundant {
			nags = append(nags, nag)
		}
	}
	return nags, true
}

// readMove reads a legal move or a null move, and the signs that follow it in the same word.
func readMove(pos *board.Position, word string) (move board.Move, nags []NAG, err error) {
	san, suffix := splitMove(word)
	nags, ok := readSigns(suffix)
	if !ok {
		san = word
	}
	if slices.Contains(nullMoves, san) {
		return board.NoMove, nags, nil
	}
	if move, err = pos.ParseSAN(san); err != nil {
		return board.NoMove, nil, err
	}
	// Only the board tells whether the plus of "Qh5+=" is a check or half of a sign.
	if rest, plus := strings.CutPrefix(suffix, "+"); plus && rest != "" {
		next := pos.After(move)
		if afterCheck, ok := readSigns(rest); ok && next.InCheck() {
			nags = afterCheck
		}
	}
	return move, nags, nil
}

// splitMove cuts a word after its last square, castling or promotion.
func splitMove(word string) (san, suffix string) {
	for _, null := range nullMoves {
		if suffix, ok := strings.CutPrefix(word, null); ok {
			return null, suffix
		}
	}
	end := strings.LastIndexAny(word, "012345678Oo") + 1
	if end == 0 {
		return word, ""
	}
	isPawn := strings.IndexByte("KQRBN", word[0]) < 0
	if piece := strings.TrimLeft(word[end:], "=/"); isPawn && strings.IndexByte("18", word[end-1]) >= 0 &&
		piece != "" && strings.IndexByte("QRBNqrbn", piece[0]) >= 0 {
		end = len(word) - len(piece) + 1
	}
	// Some countries put the sign of a capture last.
	return word[:end], strings.TrimLeft(word[end:], ":x")
}
