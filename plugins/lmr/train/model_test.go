package train

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

var testFENs = []string{
	board.StartFEN,
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/2KR3R b kq - 0 1",
	"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
	"8/8/2k5/8/8/5K2/6Q1/8 b - - 0 1",
	"7k/8/8/8/8/8/1K4Q1/8 w - - 0 1",
	"8/4k3/8/8/8/8/4P3/6K1 w - - 0 1",
}

func randomModel(kingBuckets int) *model {
	m := newModel(nnue.Shape{Width: 2 * nnue.WidthStep, Kings: nnue.NewKingLayout(kingBuckets)})
	random := rand.New(rand.NewPCG(1, 1))
	for i := range m.all {
		m.all[i] = float32(random.NormFloat64() * 0.05)
	}
	return m
}

func saveNetwork(t *testing.T, m *model) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "from.nnue")
	if err := m.network().Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func testSamples(t *testing.T) (samples []dataset.Sample) {
	t.Helper()
	for _, fen := range testFENs {
		samples = append(samples, newSample(parse(t, fen), 150))
	}
	samples[1].SetOutcome(dataset.Loss)
	return samples
}

func scores(t *testing.T, net *nnue.Network) (scores []int) {
	t.Helper()
	var stack nnue.Stack
	for _, fen := range testFENs {
		position := parse(t, fen)
		stack.Reset(net, position)
		scores = append(scores, stack.Evaluate(position.SideToMove()))
	}
	return scores
}

func TestSlopesMatchFiniteDifferences(t *testing.T) {
	m, samples := randomModel(nnue.MaxKingBuckets), testSamples(t)
	p, g := newPass(m, newRounded(m), 0.25), newGradient(m.shape)
	// Enough copies for several chunks.
	const copies = chunkSize / 2
	p.run(slices.Repeat(samples, copies), g)

	var squaredError, squaredSlope float64
	// Each nudge is the least that outlasts rounding.
	check := func(row int, nudge float32, renew func()) {
		for i := row % 13; i < m.width; i += 13 {
			weight := m.row(row)[i]
			lossWith := func(changed float32) float64 {
				m.row(row)[i] = changed
				renew()
				return p.run(samples, nil)
			}
			slope := (lossWith(weight+nudge) - lossWith(weight-nudge)) / float64(2*nudge)
			lossWith(weight)
			squaredSlope += slope * slope
			squaredError += math.Pow(slope-float64(g.row(row)[i])/copies, 2)
		}
	}
	for _, f := range m.families {
		for member := range f.size {
			// Of the rows that play no part, a few are enough.
			if row := f.member(member); g.used[row] || row%500 == 0 {
				check(row, 1.0/floats.Unit, func() { p.rounded.renew(m, &f) })
			}
		}
	}
	for row := m.outputAt(); row < len(m.all)/m.width; row++ {
		check(row, 1.0/nnue.OutputUnit, func() { p.rounded.renewOutput(m) })
	}
	if relative := math.Sqrt(squaredError / squaredSlope); math.IsNaN(relative) || relative > 0.03 {
		t.Errorf("the gradient is off by %.2g of its length", relative)
	}
}

func TestTheNetworkScoresAsTheModel(t *testing.T) {
	const tolerance = 1.1 // centipawns, as the network's score is a whole number
	for _, kingBuckets := range []int{1, 3, nnue.MaxKingBuckets} {
		m, samples := randomModel(kingBuckets), testSamples(t)
		p := newPass(m, newRounded(m), 0)
		for i, got := range scores(t, m.network()) {
			p.run(samples[i:i+1], nil)
			if want := float64(p.chunk[0].output) * nnue.OutputScale; math.Abs(float64(got)-want) > tolerance {
				t.Errorf("%d king buckets, %s: the network says %d and the model %.0f", kingBuckets, testFENs[i], got, want)
			}
		}
	}
}

func TestGrowingChangesNoScore(t *testing.T) {
	for before := 1; before <= nnue.MaxKingBuckets; before++ {
		from := randomModel(before).network()
		for _, after := range []int{before, nnue.MaxKingBuckets} {
			m, err := grow(from, nnue.Shape{Width: 3 * nnue.WidthStep, Kings: nnue.NewKingLayout(after)}, rand.New(rand.NewPCG(1, 1)))
			if err != nil {
				t.Fatal(err)
			}
			if got, want := scores(t, m.network()), scores(t, from); m.kingBuckets != after || !slices.Equal(got, want) {
				t.Errorf("from %d king buckets to %d: got %d with %v, want %v", before, after, m.kingBuckets, got, want)
			}
		}
	}
}

func TestAStepMovesOnlyTheRowsInUse(t *testing.T) {
	m, samples := randomModel(2), testSamples(t)[:1]
	before, rounded := randomModel(2), newRounded(m)
	gradients := []*gradient{newGradient(m.shape), newGradient(m.shape)}
	for _, g := range gradients {
		newPass(m, rounded, 0).run(samples, g)
	}
	step := newAdam(m).newStep(gradients, rounded, 5, weightDecay)
	step.updateFamilies(0, 2)
	step.updateFamilies(1, 2)
	step.updateOutput()

	// Both sides see the starting position alike. Each has 16 pieces, and 19 guards in 9 families.
	type moved struct{ own, shared int }
	count := func(families []family) (n moved) {
		for _, f := range families {
			for member := range f.size {
				if !slices.Equal(m.row(f.member(member)), before.row(f.member(member))) {
					n.own++
				}
			}
			if !slices.Equal(m.row(f.shared), before.row(f.shared)) {
				n.shared++
			}
		}
		return n
	}
	if pieces, threats := count(m.families[:nnue.PieceInputs]), count(m.families[firstThreatFamily:]); pieces != (moved{32, 32}) || threats != (moved{38, 18}) {
		t.Errorf("of the pieces' rows %+v moved, and of the threats' %+v", pieces, threats)
	}
	if low, high := slices.Min(m.all), slices.Max(m.all); low != -nnue.MaxWeight || high != nnue.MaxWeight {
		t.Errorf("a huge step left the weights from %v to %v, want ±%v", low, high, nnue.MaxWeight)
	}
	if want := newRounded(m); !slices.Equal(rounded.slabs, want.slabs) || !slices.Equal(rounded.output, want.output) {
		t.Error("the rounded weights are out of date")
	}
	for _, g := range gradients {
		if slices.Min(g.all) != 0 || slices.Max(g.all) != 0 || slices.Contains(g.used, true) {
			t.Error("a gradient was not cleared")
		}
	}
}

func TestOwnRowsDecayToWhereTheyBegan(t *testing.T) {
	m, began := randomModel(2), randomModel(2)
	state, g := newAdam(m), newGradient(m.shape)
	m.row(0)[0]++
	g.used[0] = true
	state.newStep([]*gradient{g}, newRounded(m), 0.001, memberDecay(256, 10)).updateFamilies(0, 1)
	if diff := cmp.Diff(began.row(0), m.row(0), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Error(diff)
	}
	if few, many := memberDecay(16384, 1e6), memberDecay(16384, 1e9); few < 100*weightDecay || many > 2*weightDecay {
		t.Errorf("the decay is %g with few positions, and %g with many", few, many)
	}
}
