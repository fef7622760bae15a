package board

import (
	"fmt"
	"strings"
)

// sanLetters holds each piece type's letter at the type's own index.
const sanLetters = "PNBRQK"

// SAN returns the legal move m in standard algebraic notation, with its + or #.
func (p *Position) SAN(m Move) string {
	san := p.unmarkedSAN(m)
	switch next := p.After(m); {
	case !next.InCheck():
		return san
	case next.HasLegalMove():
		return san + "+"
	default:
		return san + "#"
	}
}

func (p *Position) unmarkedSAN(m Move) string {
	if m.IsCastling() {
		if m.To() > m.From() {
			return "O-O"
		}
		return "O-O-O"
	}
	var san string
	if mover := p.PieceAt(m.From()).Type(); mover != Pawn {
		san = sanLetters[mover:mover+1] + p.disambiguation(m)
	} else if p.IsCapture(m) {
		san = m.From().String()[:1]
	}
	if p.IsCapture(m) {
		san += "x"
	}
	san += m.To().String()
	if t := m.Promotion(); t != NoPieceType {
		san += "=" + sanLetters[t:t+1]
	}
	return san
}

// disambiguation returns as much of m's origin as tells it from like pieces' moves to its target.
func (p *Position) disambiguation(m Move) string {
	from := m.From()
	var rivals, sameFile, sameRank bool
	for others := p.Pieces(p.side, p.PieceAt(from).Type()) &^ from.Bitboard(); others != 0; {
		if other := others.Pop(); p.IsLegal(newMove(other, m.To())) {
			rivals = true
			sameFile = sameFile || other.File() == from.File()
			sameRank = sameRank || other.Rank() == from.Rank()
		}
	}
	switch name := from.String(); {
	case !rivals:
		return ""
	case !sameFile:
		return name[:1]
	case !sameRank:
		return name[1:]
	default:
		return name
	}
}

// ParseSAN reads a legal move in algebraic notation, as people and programs write it: with or
// without x, +, #, =, !, ? and "e.p.", with castling in zeros, in long form ("Ng1-f3") or as UCI.
func (p *Position) ParseSAN(text string) (Move, error) {
	bare := strings.Map(func(r rune) rune {
		if strings.ContainsRune("x:-=+#!?()/ ", r) {
			return -1
		}
		return r
	}, text)
	for _, mark := range []string{"e.p.", "e.p", "ep"} {
		bare = strings.TrimSuffix(bare, mark)
	}
	if m := parseCoordinates(bare); m != NoMove {
		if m = p.classify(m); p.IsLegal(m) {
			return m, nil
		}
	}
	fits := p.sanPattern(bare)
	if fits == nil {
		return NoMove, fmt.Errorf("%s is not a move in algebraic notation, whose pieces are K, Q, R, B and N", quote(text))
	}

	var list MoveList
	p.LegalMoves(&list)
	found := NoMove
	for _, m := range list.Moves() {
		if !fits(m) {
			continue
		}
		if found != NoMove {
			return NoMove, fmt.Errorf("move %s is ambiguous in %s: it could be %s or %s", quote(text), p.FEN(), p.SAN(found), p.SAN(m))
		}
		found = m
	}
	if found == NoMove {
		return NoMove, p.illegal(text)
	}
	return found, nil
}

// sanPattern returns a test for the moves that bare could mean, or nil if it is no move at all.
func (p *Position) sanPattern(bare string) func(Move) bool {
	switch bare {
	case "OO", "00", "oo":
		return func(m Move) bool { return m.IsCastling() && m.To() > m.From() }
	case "OOO", "000", "ooo":
		return func(m Move) bool { return m.IsCastling() && m.To() < m.From() }
	case "":
		return nil
	}

	mover, promotion := Pawn, NoPieceType
	if i := strings.IndexByte(promotionLetters, lower(bare[len(bare)-1])); i >= 0 {
		promotion, bare = Knight+PieceType(i), bare[:len(bare)-1]
	}
	if len(bare) < 2 {
		return nil
	}
	to, origin := parseSquare(bare[len(bare)-2], bare[len(bare)-1]), bare[:len(bare)-2]
	if origin != "" {
		if i := strings.IndexByte(sanLetters, origin[0]); i >= 0 {
			mover, origin = PieceType(i), origin[1:]
		}
	}
	origins := allSquares
	if origin != "" && 'a' <= origin[0] && origin[0] <= 'h' {
		origins, origin = onFileA<<(origin[0]-'a'), origin[1:]
	} else if mover == Pawn {
		origins = onFileA << to.File() // a pawn that names no file goes straight ahead
	}
	if origin != "" && '1' <= origin[0] && origin[0] <= '8' {
		origins, origin = origins&(onRank1<<(8*(origin[0]-'1'))), origin[1:]
	}
	if to == NoSquare || origin != "" {
		return nil
	}
	origins &= p.byType[mover]
	return func(m Move) bool {
		return origins.Has(m.From()) && m.To() == to && m.Promotion() == promotion && !m.IsCastling()
	}
}
