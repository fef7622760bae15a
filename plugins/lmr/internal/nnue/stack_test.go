package nnue

import (
	"math/rand/v2"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

const middlegame = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func parse(tb testing.TB, fen string) *board.Position {
	tb.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return &position
}

func evaluate(net *Network, position *board.Position) int {
	var stack Stack
	stack.Reset(net, position)
	return stack.Evaluate(position.SideToMove())
}

func randomNetwork(width, kingBuckets int) *Network {
	random, shape := rand.New(rand.NewPCG(uint64(width), 0)), Shape{width, NewKingLayout(kingBuckets)}
	weights := make([]float32, shape.WeightCount())
	for i := range weights {
		weights[i] = float32(random.IntN(401)-200) / 2000
	}
	return Quantise(shape, weights)
}

// fromScratch is the network as the manual describes it, with no kernel, View or Stack.
func fromScratch(net *Network, position *board.Position) int {
	bucket := (position.Occupied().Count() - 2) / 4
	var planes [Planes]board.Bitboard
	for pieces := position.Occupied(); pieces != 0; {
		square := pieces.Pop()
		for plane := range planes {
			if inPlane(position, plane, square) {
				planes[plane] |= square.Bitboard()
			}
		}
	}
	total := int64(net.outputBias[bucket]) * inputUnit
	for half, side := range []board.Color{position.SideToMove(), position.SideToMove().Other()} {
		king := position.King(side).Relative(side)
		first := int(net.kings[4*king.Rank()+min(king.File(), 7-king.File())]) * ViewRows
		for neuron := range net.width {
			sum := int64(net.bias[neuron])
			for pieces := position.Occupied(); pieces != 0; {
				square := pieces.Pop()
				piece, seen := position.PieceAt(square), square.Relative(side)
				if position.King(side).File() >= 4 {
					seen = board.NewSquare(7-seen.File(), seen.Rank())
				}
				kind := 2*int(piece.Type()) + int(piece.Color()^side)
				sum += int64(net.rows[(first+kind*squares+int(seen))*net.width+neuron])
				for plane := range Planes {
					if planes[plane].Has(square) {
						sum += int64(net.threatRows[((plane^int(side))*PlaneRows+kind*squares+int(seen))*net.width+neuron])
					}
				}
			}
			sum = min(max(sum, 0), inputUnit)
			total += sum * sum * int64(net.output[(2*bucket+half)*net.width+neuron])
		}
	}
	return int(total * OutputScale / (inputUnit * inputUnit * OutputUnit))
}

// TestStackFollowsASearch wanders up and down a tree, and evaluates only now and then.
func TestStackFollowsASearch(t *testing.T) {
	tests := map[string]string{
		"castling":           middlegame,
		"promotion":          "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
		"en passant":         "4k3/p1p1p1p1/8/1P1P1P1P/1p1p1p1p/8/P1P1P1P1/4K3 w - - 0 1",
		"kings at the seam":  "8/2p5/3k4/8/8/4K3/5P2/8 w - - 0 1",
		"castling, Chess960": "1rk4r/8/8/8/8/8/8/R4KR1 w GAhb - 0 1",
	}
	networks := []*Network{randomNetwork(WidthStep, MaxKingBuckets), randomNetwork(3*WidthStep, 1), randomNetwork(WidthStep, 3)}
	var stack Stack // shared, to show that it survives a change of network and of game
	for name, fen := range tests {
		t.Run(name, func(t *testing.T) {
			for _, net := range networks {
				random := rand.New(rand.NewPCG(1, 2))
				var wander func(position board.Position, depth int)
				wander = func(position board.Position, depth int) {
					if !position.InCheck() && random.IntN(10) == 0 {
						position.PlayNull()
					}
					var legal board.MoveList
					position.LegalMoves(&legal)
					for _, move := range legal.Moves() {
						if random.IntN(2*legal.Len()) == 0 {
							if got, want := stack.Evaluate(position.SideToMove()), fromScratch(net, &position); got != want {
								t.Fatalf("%s: got %d, want %d", position.FEN(), got, want)
							}
						}
						special := move.IsCastling() || move.IsEnPassant()
						if depth > 0 && (special || random.IntN(legal.Len()) < 3) {
							after := position.After(move)
							stack.Push(&after)
							wander(after, depth-1)
							stack.Pop()
						}
					}
				}
				stack.Reset(net, parse(t, fen))
				wander(*parse(t, fen), 5)
			}
		})
	}
}

func TestEachViewHasItsOwnCachedSum(t *testing.T) {
	net := randomNetwork(WidthStep, MaxKingBuckets)
	var stack Stack
	// The white king visits three buckets, and one of them on both wings.
	kings := map[board.Square]bool{}
	for _, rank := range []string{"K7", "1K6", "3K4", "4K3"} {
		position := parse(t, "4k3/7p/8/8/8/8/7P/"+rank+" w - - 0 1")
		kings[position.King(board.White)] = true
		stack.Reset(net, position)
		stack.Evaluate(board.White)
	}
	for king := range kings {
		view := net.kings.View(0, int(king))
		if got := stack.cache[0][view.KingBucket()][view&1].inputs.pieces.King(board.White); got != king {
			t.Errorf("the sum for a king on %v was replaced", king)
		}
	}
}

// walk evaluates every position within depth plies, as a search would, and counts them.
func walk(stack *Stack, position board.Position, depth int) int {
	stack.Evaluate(position.SideToMove())
	count := 1
	if depth > 0 {
		var legal board.MoveList
		position.LegalMoves(&legal)
		for _, move := range legal.Moves() {
			after := position.After(move)
			stack.Push(&after)
			count += walk(stack, after, depth-1)
			stack.Pop()
		}
	}
	return count
}

func TestStackDoesNotAllocate(t *testing.T) {
	var stack Stack
	position := parse(t, middlegame)
	if allocations := testing.AllocsPerRun(2, func() {
		stack.Reset(Default(), position)
		walk(&stack, *position, 1)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkMoveAndEvaluate(b *testing.B) {
	var stack Stack
	position, count := parse(b, middlegame), 0
	stack.Reset(Default(), position)
	for b.Loop() {
		count += walk(&stack, *position, 2)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(count), "ns/position")
}
