package nnue

import "github.com/quorum/quorum/internal/chess/board"

// MaxDepth is the most moves that a Stack holds.
const MaxDepth = 256

// MaxScore bounds what Evaluate returns, so that no evaluation passes for a mate.
const MaxScore = 20000

// Stack follows one thread's search up and down the tree. Push only notes what a move changes;
// the sums are worked out when Evaluate needs them, which for many positions is never.
//
// Reset makes the zero value ready. A null move changes no piece, and needs no Push.
type Stack struct {
	net    *Network
	top    int
	frames [MaxDepth + 1]frame
	// cache holds each side's last accumulator for each king bucket, on either half of the board.
	cache [sides][MaxKingBuckets][2]cached
}

// frame is one position on the path from the root.
type frame struct {
	sums  [sides]*int16 // the accumulators
	views [sides]View
	ready [sides]bool
	// What the move to this position did. Only castling adds a second piece.
	add, add2, sub, sub2 Feature
}

// cached is an accumulator with the pieces that it counts. When a king changes its side's view,
// every input changes, and the shortest way to the new sum is from the last one in that view.
type cached struct {
	sum    *int16
	pieces [kinds]board.Bitboard
}

// Reset starts a search at a position. It allocates only when the network changes.
func (s *Stack) Reset(net *Network, position *board.Position) {
	if s.net != net {
		s.allocate(net)
	}
	s.top = 0
	root := &s.frames[0]
	for side := range board.Color(sides) {
		root.views[side] = net.kings.View(int(side), int(position.King(side)))
		zero := net.row(root.views[side], noFeature)
		update(root.sums[side], s.refresh(side, position), zero, zero, zero, net.width)
		root.ready[side] = true
	}
}

func (s *Stack) allocate(net *Network) {
	s.net = net
	buckets := net.kings.Buckets()
	memory := make([]int16, (len(s.frames)+2*buckets)*sides*net.width)
	take := func() *int16 {
		sum := memory
		memory = memory[net.width:]
		copy(sum, net.bias)
		return &sum[0]
	}
	for i := range s.frames {
		s.frames[i].sums = [sides]*int16{take(), take()}
	}
	for side := range s.cache {
		for bucket := range buckets {
			s.cache[side][bucket] = [2]cached{{sum: take()}, {sum: take()}}
		}
	}
}

func pieceOn(piece board.Piece, square board.Square) Feature {
	return NewFeature(int(piece), int(square))
}

// Push notes the legal move m, which is about to be played in the position before.
func (s *Stack) Push(before *board.Position, m board.Move) {
	parent, f := &s.frames[s.top], &s.frames[s.top+1]
	s.top++

	from, to := m.From(), m.To()
	piece := before.PieceAt(from)
	mover := piece.Color()
	f.views, f.ready = parent.views, [sides]bool{}
	f.sub, f.sub2, f.add2 = pieceOn(piece, from), noFeature, noFeature
	if target := before.PieceAt(to); target != board.NoPiece {
		f.sub2 = pieceOn(target, to) // a victim, or the rook that castles
	}
	switch {
	case m.IsCastling():
		var rook board.Square
		to, rook = m.CastlingTargets()
		f.add2 = pieceOn(board.NewPiece(mover, board.Rook), rook)
	case m.IsEnPassant():
		f.sub2 = pieceOn(board.NewPiece(mover.Other(), board.Pawn), m.EnPassantVictim())
	case m.IsPromotion():
		piece = board.NewPiece(mover, m.Promotion())
	}
	f.add = pieceOn(piece, to)
	if piece.Type() == board.King {
		f.views[mover] = s.net.kings.View(int(mover), int(to))
	}
}

// Pop takes back the last Push.
func (s *Stack) Pop() { s.top-- }

// Evaluate scores the position that the pushed moves lead to, in centipawns for the side to move.
func (s *Stack) Evaluate(position *board.Position) int {
	net, mover := s.net, position.SideToMove()
	bucket := Bucket(position.Occupied().Count())
	weights := net.output[bucket*sides*net.width:]
	sum := int64(s.dot(mover, position, &weights[0])) + int64(s.dot(mover.Other(), position, &weights[net.width]))
	sum += int64(net.outputBias[bucket]) * inputUnit
	score := sum * OutputScale / (inputUnit * inputUnit * outputUnit)
	return int(min(max(score, -MaxScore), MaxScore))
}

// dot brings a side's top accumulator up to date, and returns its share of the output.
func (s *Stack) dot(side board.Color, position *board.Position, weights *int16) int32 {
	net, f := s.net, &s.frames[s.top]
	view, sum, from := f.views[side], f.sums[side], f.sums[side]
	if !f.ready[side] {
		switch {
		case !s.catchUp(side):
			from, f.ready[side] = s.refresh(side, position), true
		case f.add2 != noFeature:
			s.apply(side, s.top)
		default:
			// The usual case: the last move is applied and the output found in one pass.
			f.ready[side] = true
			return updateDot(sum, s.frames[s.top-1].sums[side],
				net.row(view, f.add), net.row(view, f.sub), net.row(view, f.sub2), weights, net.width)
		}
	}
	zero := net.row(view, noFeature)
	return updateDot(sum, from, zero, zero, zero, weights, net.width)
}

// catchUp makes the accumulator below the top ready. It fails if the side's view has changed
// since its last ready one.
func (s *Stack) catchUp(side board.Color) bool {
	view := s.frames[s.top].views[side]
	for i := s.top - 1; s.frames[i].views[side] == view; i-- {
		if s.frames[i].ready[side] {
			for i++; i < s.top; i++ {
				s.apply(side, i)
			}
			return true
		}
	}
	return false
}

// apply derives a side's accumulator in frame i from the one below.
func (s *Stack) apply(side board.Color, i int) {
	net, f := s.net, &s.frames[i]
	view, sum := f.views[side], f.sums[side]
	update(sum, s.frames[i-1].sums[side], net.row(view, f.add), net.row(view, f.sub), net.row(view, f.sub2), net.width)
	if f.add2 != noFeature {
		zero := net.row(view, noFeature)
		update(sum, sum, net.row(view, f.add2), zero, zero, net.width)
	}
	f.ready[side] = true
}

// refresh brings the cached accumulator of a side's top view to a position, and returns it.
func (s *Stack) refresh(side board.Color, position *board.Position) *int16 {
	net, view := s.net, s.frames[s.top].views[side]
	m := &s.cache[side][view.KingBucket()][view&1]
	for piece := range board.NoPiece {
		now := position.Pieces(piece.Color(), piece.Type())
		came, went := now&^m.pieces[piece], m.pieces[piece]&^now
		m.pieces[piece] = now
		for came|went != 0 {
			add, sub, sub2 := popFeature(piece, &came), popFeature(piece, &went), popFeature(piece, &went)
			update(m.sum, m.sum, net.row(view, add), net.row(view, sub), net.row(view, sub2), net.width)
		}
	}
	return m.sum
}

// popFeature takes one of a piece's squares out of a set, or gives noFeature if none is left.
func popFeature(piece board.Piece, set *board.Bitboard) Feature {
	if *set == 0 {
		return noFeature
	}
	return pieceOn(piece, set.Pop())
}
