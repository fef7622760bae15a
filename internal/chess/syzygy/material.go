package syzygy

import (
	"path/filepath"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

// MaxMen is the number of men in the largest tables that exist.
const MaxMen = 7

// material names an ending. It counts each board.Piece in four bits.
type material uint64

func one(piece board.Piece) material { return 1 << (4 * piece) }

func materialOf(p *board.Position) (m material) {
	for men := p.Occupied(); men != 0; {
		m += one(p.PieceAt(men.Pop()))
	}
	return m
}

func (m material) count(piece board.Piece) int { return int(m >> (4 * piece) & 15) }

// swapped gives each side the other's men.
func (m material) swapped() material {
	const whites = 0x0f0f0f0f0f0f
	return m&whites<<4 | m>>4&whites
}

func (m material) symmetric() bool { return m == m.swapped() }

func (m material) men() (n int) {
	for piece := range board.NoPiece {
		n += m.count(piece)
	}
	return n
}

// singles counts the men that have no twin, the kings among them.
func (m material) singles() (n int) {
	for piece := range board.NoPiece {
		if m.count(piece) == 1 {
			n++
		}
	}
	return n
}

func (m material) pawns(c board.Color) int { return m.count(board.NewPiece(c, board.Pawn)) }

func (m material) hasPawns() bool { return m.pawns(board.White)+m.pawns(board.Black) > 0 }

func (m material) bothHavePawns() bool { return m.pawns(board.White) > 0 && m.pawns(board.Black) > 0 }

// parseName reads a table's file name, such as "KRPvKR.rtbw", in any case.
func parseName(name string) (ending material, k kind, ok bool) {
	extension := filepath.Ext(name)
	switch strings.ToLower(extension) {
	case ".rtbw":
		k = wdlKind
	case ".rtbz":
		k = dtzKind
	default:
		return 0, 0, false
	}
	white, black, _ := strings.Cut(strings.ToUpper(strings.TrimSuffix(name, extension)), "V")
	if men := len(white) + len(black); men < 3 || men > MaxMen {
		return 0, 0, false
	}
	for c, side := range []string{board.White: white, board.Black: black} {
		if strings.Count(side, "K") != 1 {
			return 0, 0, false
		}
		for _, letter := range side {
			t := strings.IndexRune("PNBRQK", letter)
			if t < 0 {
				return 0, 0, false
			}
			ending += one(board.NewPiece(board.Color(c), board.PieceType(t)))
		}
	}
	return ending, k, true
}
