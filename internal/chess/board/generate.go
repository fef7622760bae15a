package board

// LegalMoves replaces the contents of list with every legal move.
func (p *Position) LegalMoves(list *MoveList) {
	list.Clear()
	p.addPawnNoisy(list)
	p.addPawnQuiet(list)
	p.addPieceMoves(list, ^p.ByColor(p.side))
	p.addCastling(list)
}

// AppendNoisy adds the legal captures and promotions to list.
func (p *Position) AppendNoisy(list *MoveList) {
	p.addPawnNoisy(list)
	p.addPieceMoves(list, p.ByColor(p.side.Other()))
}

// AppendQuiet adds the legal moves that neither capture nor promote to list.
func (p *Position) AppendQuiet(list *MoveList) {
	p.addPawnQuiet(list)
	p.addPieceMoves(list, ^p.Occupied())
	p.addCastling(list)
}

// HasLegalMove reports whether the side to move is neither checkmated nor stalemated.
func (p *Position) HasLegalMove() bool {
	var list MoveList
	if p.addPawnQuiet(&list); list.Len() == 0 {
		p.LegalMoves(&list)
	}
	return list.Len() > 0
}

// Perft counts the sequences of legal moves of the given length.
func (p *Position) Perft(depth int) int64 {
	if depth <= 0 {
		return 1
	}
	var list MoveList
	p.LegalMoves(&list)
	if depth == 1 {
		return int64(list.Len())
	}
	var count int64
	var next Position // declared in the loop, it would escape to the heap
	for _, m := range list.Moves() {
		next = *p
		next.Play(m)
		count += next.Perft(depth - 1)
	}
	return count
}

// evasions returns the squares on which a piece other than the king leaves no check standing.
func (p *Position) evasions() Bitboard {
	switch {
	case p.checkers == 0:
		return allSquares
	case p.checkers.several():
		return 0
	default:
		return p.checkers | Between(p.King(p.side), p.checkers.First())
	}
}

func (p *Position) addPieceMoves(list *MoveList, targets Bitboard) {
	us, occupied, king := p.ByColor(p.side), p.Occupied(), p.King(p.side)
	allowed := targets & p.evasions()

	for knights := us & p.byType[Knight] &^ p.pinned; knights != 0; knights &= knights - 1 {
		from := knights.First()
		list.addFrom(from, KnightAttacks(from)&allowed)
	}
	for sliders := us & p.Diagonal(); sliders != 0; sliders &= sliders - 1 {
		from := sliders.First()
		list.addFrom(from, BishopAttacks(from, occupied)&allowed&p.freedom(king, from))
	}
	for sliders := us & p.Straight(); sliders != 0; sliders &= sliders - 1 {
		from := sliders.First()
		list.addFrom(from, RookAttacks(from, occupied)&allowed&p.freedom(king, from))
	}
	for steps := KingAttacks(king) & targets; steps != 0; steps &= steps - 1 {
		if to := steps.First(); !p.attacked(to, occupied^king.Bitboard()) {
			list.add(newMove(king, to))
		}
	}
}

// freedom returns the squares that the piece on from can reach without exposing its king.
func (p *Position) freedom(king, from Square) Bitboard {
	if p.pinned.Has(from) {
		return Line(king, from)
	}
	return allSquares
}

// pushers returns the mover's pawns that no pin keeps from going straight ahead.
func (p *Position) pushers() Bitboard {
	return p.Pieces(p.side, Pawn) & (^p.pinned | onFileA<<(p.King(p.side)&7))
}

func (p *Position) addPawnQuiet(list *MoveList) {
	step, empty, allowed := forward(p.side), ^p.Occupied(), p.evasions()
	once := p.pushers().shift(step) & empty &^ onBackRanks
	twice := (once & relativeRank(p.side, 2)).shift(step) & empty
	list.addSteps(step, once&allowed)
	list.addSteps(2*step, twice&allowed)
}

func (p *Position) addPawnNoisy(list *MoveList) {
	step, allowed, king := forward(p.side), p.evasions(), p.King(p.side)&63
	pawns, victims := p.Pieces(p.side, Pawn), p.ByColor(p.side.Other())&allowed

	// A pinned pawn may capture only along the diagonal of its pin.
	westLine, eastLine := antidiagonals[king], diagonals[king]
	if p.side == Black {
		westLine, eastLine = eastLine, westLine
	}
	westward := (pawns &^ onFileA & (^p.pinned | westLine)).shift(step-1) & victims
	eastward := (pawns &^ onFileH & (^p.pinned | eastLine)).shift(step+1) & victims
	list.addSteps(step-1, westward&^onBackRanks)
	list.addSteps(step+1, eastward&^onBackRanks)

	if pawns&relativeRank(p.side, 6) != 0 {
		list.addPromotions(step-1, westward&onBackRanks)
		list.addPromotions(step+1, eastward&onBackRanks)
		list.addPromotions(step, p.pushers().shift(step)&onBackRanks&allowed&^p.Occupied())
	}
	if p.enPassant != NoSquare {
		for takers := PawnAttacks(p.side.Other(), p.enPassant) & pawns; takers != 0; {
			if m := newMove(takers.Pop(), p.enPassant); p.enPassantIsSafe(m) {
				list.add(m | kindEnPassant)
			}
		}
	}
}

func (p *Position) addCastling(list *MoveList) {
	for rooks := p.castlers & p.ByColor(p.side); rooks != 0; rooks &= rooks - 1 {
		if m := newMove(p.King(p.side), rooks.First()) | kindCastling; p.canCastle(m) {
			list.add(m)
		}
	}
}
