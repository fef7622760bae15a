package board

import (
	"fmt"
	"strings"
)

const (
	promotionLetters = "nbrq"
	plainLength      = len("e2e4")
	promotionLength  = len("e7e8q")
)

// moveNames spells every pair of squares with every promotion, so that UCI need not allocate.
var moveNames = func() string {
	names := make([]byte, 0, squarePairs*len(promotionLetters)*promotionLength)
	for m := range Move(squarePairs) {
		from, to := byte(m.From()), byte(m.To())
		for _, letter := range []byte(promotionLetters) {
			names = append(names, 'a'+from&7, '1'+from>>3, 'a'+to&7, '1'+to>>3, letter)
		}
	}
	return string(names)
}()

// UCI returns the move in UCI notation, or "0000" for NoMove. Castling is the king's own move
// ("e1g1") or, for Chess960, king takes rook ("e1h1"). It does not allocate.
func (m Move) UCI(chess960 bool) string {
	if m == NoMove {
		return "0000"
	}
	if m.IsCastling() && !chess960 {
		kingTo, _ := m.CastlingTargets()
		m = newMove(m.From(), kingTo)
	}
	names := moveNames[int(m%squarePairs)*len(promotionLetters)*promotionLength:]
	if m.IsPromotion() {
		return names[int(m.Promotion()-Knight)*promotionLength:][:promotionLength]
	}
	return names[:plainLength]
}

// String returns the move in UCI notation, with castling as king takes rook.
func (m Move) String() string { return m.UCI(true) }

// ParseUCI reads a legal move in UCI notation. Castling may be king takes rook or, when the
// king goes two squares or more, the king's own move.
func (p *Position) ParseUCI(text string) (Move, error) {
	m := parseCoordinates(text)
	if m == NoMove {
		return NoMove, fmt.Errorf("%s is not a move in UCI notation", quote(text))
	}
	if m = p.classify(m); !p.IsLegal(m) {
		return NoMove, p.illegal(text)
	}
	return m, nil
}

func (p *Position) illegal(text string) error {
	return fmt.Errorf("move %s is illegal in %s", quote(text), p.FEN())
}

// parseCoordinates reads two squares and perhaps a promotion, or returns NoMove.
func parseCoordinates(text string) Move {
	if len(text) != plainLength && len(text) != promotionLength {
		return NoMove
	}
	from, to := parseSquare(text[0], text[1]), parseSquare(text[2], text[3])
	if from == NoSquare || to == NoSquare {
		return NoMove
	}
	if len(text) == plainLength {
		return newMove(from, to)
	}
	letter := strings.IndexByte(promotionLetters, lower(text[plainLength]))
	if letter < 0 {
		return NoMove
	}
	return newMove(from, to).promotingTo(Knight + PieceType(letter))
}

// classify marks a pair of squares as castling or en passant where the position makes it so.
func (p *Position) classify(m Move) Move {
	if m.IsPromotion() {
		return m
	}
	from, to := m.From(), m.To()
	mover := p.PieceAt(from).Type()
	if mover == Pawn && to == p.enPassant {
		return m | kindEnPassant
	}
	if mover == King {
		for rooks := p.castlers & p.ByColor(p.side); rooks != 0; {
			castling := newMove(from, rooks.Pop()) | kindCastling
			kingTo, _ := castling.CastlingTargets()
			if to == castling.To() || to == kingTo && Between(from, to) != 0 {
				return castling
			}
		}
	}
	return m
}

func lower(letter byte) byte {
	if 'A' <= letter && letter <= 'Z' {
		return letter - 'A' + 'a'
	}
	return letter
}

// quote makes input fit for an error message: escaped, and cut short if it is very long.
func quote(text string) string {
	const longest = 120
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return fmt.Sprintf("%q", text)
}
