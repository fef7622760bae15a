package nnue

import "github.com/quorum/quorum/internal/chess/board"

// A plane is a set of pieces that have something in common. The first is those that White's
// pawns attack or guard, the second those that Black's do, and so on in the order of the kinds.
// Then come each side's isolated pawns, and its passed pawns.
const (
	isolatedPlanes = kinds
	passedPlanes   = isolatedPlanes + sides
	// Planes counts the planes.
	Planes = passedPlanes + sides
)

// Threat is a [Feature] in a plane.
type Threat uint16

const (
	// PlaneInputs counts a plane's threats. No king is in one.
	PlaneInputs = (kinds - sides) * squares
	// PlaneRows is how far apart the planes lie among the threats. As with ViewRows, one
	// exclusive or then turns the board.
	PlaneRows = 1024
	// noThreat stands in where a change lacks a threat. Its row is zero in every view.
	noThreat Threat = PieceInputs
)

// Inputs is all that the network sees of a position.
type Inputs struct {
	pieces board.Placement
	planes planes
	// attacks is all squares that each kind of piece attacks, the empty ones too.
	attacks [kinds]board.Bitboard
}

type planes [Planes]board.Bitboard

// Set finds the inputs of some pieces.
func (in *Inputs) Set(p *board.Placement) {
	in.pieces = *p
	findSliderAttacks(&in.attacks, p)
	targets := p.Occupied() &^ p.ByType(board.King)
	for side := range board.Color(sides) {
		in.attacks[board.NewPiece(side, board.Pawn)] = p.AttackedByPawns(side)
		in.attacks[board.NewPiece(side, board.Knight)] = jumps(p.Pieces(side, board.Knight))
		in.attacks[board.NewPiece(side, board.King)] = board.KingAttacks(p.King(side))
	}
	for kind := 0; kind < kinds; kind += sides {
		in.planes[kind], in.planes[kind+1] = in.attacks[kind]&targets, in.attacks[kind+1]&targets
	}

	white, black := p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn)
	aboveWhite, belowBlack := fillUp(white), fillDown(black)
	in.planes[isolatedPlanes+board.White] = white &^ beside(fillDown(aboveWhite))
	in.planes[isolatedPlanes+board.Black] = black &^ beside(fillUp(belowBlack))
	in.planes[passedPlanes+board.White] = white &^ ((belowBlack | beside(belowBlack)) >> 8)
	in.planes[passedPlanes+board.Black] = black &^ ((aboveWhite | beside(aboveWhite)) << 8)
}

// findSliderAttacksGo sets the attacks of the bishops, rooks and queens.
func findSliderAttacksGo(attacks *[kinds]board.Bitboard, p *board.Placement) {
	occupied := p.Occupied()
	for side := range board.Color(sides) {
		var bishops, rooks, queens board.Bitboard
		for from := p.Pieces(side, board.Bishop); from != 0; from &= from - 1 {
			bishops |= board.BishopAttacks(from.First(), occupied)
		}
		for from := p.Pieces(side, board.Rook); from != 0; from &= from - 1 {
			rooks |= board.RookAttacks(from.First(), occupied)
		}
		for from := p.Pieces(side, board.Queen); from != 0; from &= from - 1 {
			queens |= board.BishopAttacks(from.First(), occupied) | board.RookAttacks(from.First(), occupied)
		}
		attacks[board.NewPiece(side, board.Bishop)] = bishops
		attacks[board.NewPiece(side, board.Rook)] = rooks
		attacks[board.NewPiece(side, board.Queen)] = queens
	}
}

// jumps is the squares that some knights attack.
func jumps(knights board.Bitboard) board.Bitboard {
	near, far := beside(knights), knights&^(fileA|fileA<<1)>>2|knights&^(fileH|fileH>>1)<<2
	return near<<16 | near>>16 | far<<8 | far>>8
}

// Attacks returns the squares that a side's pieces of one type attack.
func (in *Inputs) Attacks(side board.Color, piece board.PieceType) board.Bitboard {
	return in.attacks[board.NewPiece(side&1, piece)]
}

const fileA, fileH = 0x0101010101010101, 0x8080808080808080

// fillUp adds to some squares all those above them.
func fillUp(b board.Bitboard) board.Bitboard {
	b |= b << 8
	b |= b << 16
	return b | b<<32
}

func fillDown(b board.Bitboard) board.Bitboard {
	b |= b >> 8
	b |= b >> 16
	return b | b>>32
}

// beside is the squares one file to the left or right of some.
func beside(b board.Bitboard) board.Bitboard {
	return b&^fileA>>1 | b&^fileH<<1
}
