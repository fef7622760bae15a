package board

import "math/rand/v2"

// zobrist holds the random numbers whose exclusive or is a position's key.
var zobrist struct {
	piece     [16][64]uint64 // sixteen long, so that a masked index needs no bounds check
	castler   [64]uint64
	enPassant [8]uint64
	black     uint64
}

func init() {
	// PCG's output is fixed by its definition, so keys and node counts are the same everywhere.
	random := rand.NewPCG(1, 2)
	fill := func(keys []uint64) {
		for i := range keys {
			keys[i] = random.Uint64()
		}
	}
	for piece := range NoPiece {
		fill(zobrist.piece[piece][:])
	}
	fill(zobrist.castler[:])
	fill(zobrist.enPassant[:])
	zobrist.black = random.Uint64()
}

// KeyAfter returns the key of the position after m, unless m is special: castling, promotion
// and the rights to castle or capture en passant are ignored. It is meant for prefetching.
func (p *Position) KeyAfter(m Move) uint64 {
	mover := &zobrist.piece[p.PieceAt(m.From())&15]
	return p.key ^ zobrist.black ^ mover[m.From()] ^ mover[m.To()] ^ zobrist.piece[p.PieceAt(m.To())&15][m.To()]
}
