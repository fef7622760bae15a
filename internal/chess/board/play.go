package board

import "math"

// After returns the position after the legal move m.
func (p *Position) After(m Move) Position {
	next := *p
	next.Play(m)
	return next
}

// Play makes the legal move m in place. There is no undoing it: keep a copy.
func (p *Position) Play(m Move) {
	us, from, to := p.SideToMove(), m.From(), m.To()
	mover, target := p.PieceAt(from), p.PieceAt(to)

	p.passTurn()
	p.remove(mover, from)
	switch {
	case m.IsCastling():
		kingTo, rookTo := m.CastlingTargets()
		p.remove(target, to)
		p.put(mover, kingTo)
		p.put(target, rookTo)
	case m.IsEnPassant():
		p.remove(NewPiece(us.Other(), Pawn), m.EnPassantVictim())
		p.put(mover, to)
	default:
		if target != NoPiece {
			p.remove(target, to)
			p.halfmove = 0
		}
		if m.IsPromotion() {
			p.put(NewPiece(us, m.Promotion()), to)
		} else {
			p.put(mover, to)
		}
	}

	touched := from.Bitboard() | to.Bitboard()
	if mover.Type() == King {
		touched |= relativeRank(us, 0)
	}
	for lost := p.castlers & touched; lost != 0; {
		p.toggleCastler(lost.Pop())
	}

	p.findChecksAndPins()
	if mover.Type() == Pawn {
		p.halfmove = 0
		if from^to == 16 {
			p.offerEnPassant((from + to) / 2)
		}
	}
}

// PlayNull passes the turn in place. The side to move must not be in check.
func (p *Position) PlayNull() {
	p.passTurn()
	p.findChecksAndPins()
}

func (p *Position) passTurn() {
	if p.enPassant != NoSquare {
		p.key ^= zobrist.enPassant[p.enPassant.File()]
		p.enPassant = NoSquare
	}
	if p.halfmove < math.MaxUint16 {
		p.halfmove++
	}
	p.fullmove += int32(p.side)
	p.side = p.side.Other()
	p.key ^= zobrist.black
}

func (p *Position) put(piece Piece, s Square) {
	p.squares[s&63] = piece
	p.toggle(piece, s)
}

func (p *Position) remove(piece Piece, s Square) {
	p.squares[s&63] = NoPiece
	p.toggle(piece, s)
}

func (p *Position) toggle(piece Piece, s Square) {
	bit, key := Bitboard(1)<<(s&63), zobrist.piece[piece&15][s&63]
	p.byType[piece>>1&7] ^= bit
	p.byColor[piece&1] ^= bit
	p.key ^= key
	if piece.Type() == Pawn {
		p.pawnKey ^= key
	} else {
		p.pieceKeys[piece&1] ^= key
	}
}

func (p *Position) toggleCastler(rook Square) {
	p.castlers ^= rook.Bitboard()
	p.key ^= zobrist.castler[rook&63]
}

// offerEnPassant records the square that a pawn has just passed, if a capture there is legal.
func (p *Position) offerEnPassant(passed Square) {
	for pawns := PawnAttacks(p.side.Other(), passed) & p.Pieces(p.side, Pawn); pawns != 0; {
		if p.enPassantIsSafe(newMove(pawns.Pop(), passed)) {
			p.enPassant = passed
			p.key ^= zobrist.enPassant[passed.File()]
			return
		}
	}
}

func (p *Position) findChecksAndPins() {
	us, them := p.ByColor(p.side), p.ByColor(p.side.Other())
	king := p.King(p.side) & 63
	checkers := them & (PawnAttacks(p.side, king)&p.byType[Pawn] | KnightAttacks(king)&p.byType[Knight])
	var pinned Bitboard
	for snipers := them & (bishopRays[king]&p.Diagonal() | rookRays[king]&p.Straight()); snipers != 0; snipers &= snipers - 1 {
		sniper := snipers.First()
		switch shields := Between(king, sniper) & (us | them); {
		case shields == 0:
			checkers |= sniper.Bitboard()
		case !shields.several():
			pinned |= shields & us
		}
	}
	p.checkers, p.pinned = checkers, pinned
}
