package nnue

import (
	"math"

	"github.com/quorum/quorum/internal/chess/board"
)

// MaxDepth is the most moves that a Stack holds.
const MaxDepth = 256

// MaxScore bounds what Evaluate returns, so that no evaluation passes for a mate.
const MaxScore = 20000

// Stack follows one thread's search up and down the tree. The sums are worked out only when
// Evaluate needs them, which for many positions is never.
//
// Reset makes the zero value ready. A null move changes no piece, and needs no Push.
type Stack struct {
	net *Network
	top int
	// frames[rootFrame] is the root. Those below it are ready, and have no side's view.
	frames [rootFrame + MaxDepth + 1]frame
	// cache holds each side's last accumulator for each king bucket, on either half of the board.
	cache            [sides][MaxKingBuckets][2]cached
	changes, refresh Changes
}

const rootFrame = 1

// frame is one position on the path from the root.
type frame struct {
	ready  bool
	views  [sides]View
	sums   [sides][]int16 // the accumulators
	inputs Inputs
}

// cached is an accumulator with the inputs that it counts. When a king changes its side's view,
// every row changes, and the shortest way to the new sum is from the last one in that view.
type cached struct {
	sum    []int16
	inputs Inputs
}

// Reset starts a search. It allocates only when the network changes.
func (s *Stack) Reset(net *Network, root *board.Position) {
	if s.net != net {
		s.allocate(net)
	}
	s.top = rootFrame - 1
	s.Push(root)
}

func (s *Stack) allocate(net *Network) {
	s.net = net
	buckets := net.kings.Buckets()
	memory := make([]int16, (len(s.frames)+2*buckets)*sides*net.width)
	take := func() []int16 {
		sum := memory[:net.width]
		memory = memory[net.width:]
		copy(sum, net.bias)
		return sum
	}
	for i := range s.frames {
		s.frames[i].sums = [sides][]int16{take(), take()}
	}
	s.frames[0].ready, s.frames[0].views = true, [sides]View{math.MaxUint16, math.MaxUint16}
	for side := range s.cache {
		for bucket := range buckets {
			s.cache[side][bucket] = [2]cached{{sum: take()}, {sum: take()}}
		}
	}
}

// Push notes the position after a move.
func (s *Stack) Push(position *board.Position) {
	s.top++
	f := &s.frames[s.top]
	f.ready = false
	f.inputs.Set(&position.Placement)
}

// Inputs are those of the last position that was pushed.
func (s *Stack) Inputs() *Inputs { return &s.frames[s.top].inputs }

// Pop takes back the last Push.
func (s *Stack) Pop() { s.top-- }

// Evaluate scores the last position that was pushed, in centipawns for the side to move.
func (s *Stack) Evaluate(mover board.Color) int {
	// The parent's sums serve its other children too.
	if !s.frames[s.top-1].ready && !s.frames[s.top].ready {
		s.derive(s.top-1, mover)
	}
	score := s.derive(s.top, mover) * OutputScale / (inputUnit * inputUnit * OutputUnit)
	return int(min(max(score, -MaxScore), MaxScore))
}

// derive makes frame i ready, from the nearest one that is, and returns the network's output.
func (s *Stack) derive(i int, mover board.Color) int64 {
	net, f := s.net, &s.frames[i]
	for !s.frames[i].ready {
		i--
	}
	from := &s.frames[i]
	s.changes.Find(&from.inputs, &f.inputs)

	bucket := Bucket(f.inputs.pieces.Occupied().Count())
	output := int64(net.outputBias[bucket]) * inputUnit
	for side := range board.Color(sides) {
		view := net.kings.View(int(side), int(f.inputs.pieces.King(side)))
		weights := &net.output[(bucket*sides+int(side^mover))*net.width]
		if view == from.views[side] {
			output += int64(apply(&f.sums[side][0], &from.sums[side][0], net, &s.changes, view, view.ThreatTurn(), weights))
		} else {
			last := &s.cache[side][view.KingBucket()][view&1]
			s.refresh.Find(&last.inputs, &f.inputs)
			output += int64(apply(&last.sum[0], &last.sum[0], net, &s.refresh, view, view.ThreatTurn(), weights))
			last.inputs = f.inputs
			copy(f.sums[side], last.sum)
		}
		f.views[side] = view
	}
	f.ready = true
	return output
}
