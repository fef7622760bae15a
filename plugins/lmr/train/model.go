package train

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// sigmoidScale is the score, in centipawns, at which the odds of winning are e to 1. The loss
// compares chances, not scores, so that it cares most about positions that are still open.
const sigmoidScale = 180

const (
	sides = 2
	// firstKing is the kind of the mover's king. The opponent's follows it.
	firstKing = dataset.Kinds - sides
	// biasRow is the row after the inputs' own. It is part of every sum.
	biasRow = nnue.Inputs
)

// model is the network in floating point, or anything else with one number for each weight.
type model struct {
	width int
	// all is every weight, in the order that nnue.Quantise takes. The rest are its parts.
	all, rows, output, outputBias []float32
}

func newModel(width int) *model {
	all := make([]float32, nnue.WeightCount(width))
	rowsEnd, outputEnd := (biasRow+1)*width, len(all)-nnue.Buckets
	return &model{width, all, all[:rowsEnd], all[rowsEnd:outputEnd], all[outputEnd:]}
}

// randomise gives the weights their starting values: small, with most neurons a little above
// zero, where they can learn. The buckets start alike, so that they ask the same of each neuron.
func (m *model) randomise(random *rand.Rand) {
	const rowSpread, startingBias = 0.03, 0.1
	for i := range m.rows {
		m.rows[i] = float32(random.NormFloat64() * rowSpread)
	}
	for i := range m.width {
		m.rows[biasRow*m.width+i] = startingBias
	}
	first := m.output[:sides*m.width]
	for i := range first {
		first[i] = float32(random.NormFloat64() / math.Sqrt(float64(len(first))))
	}
	for bucket := range nnue.Buckets {
		copy(m.output[bucket*len(first):], first)
	}
}

// outputRow is a bucket's weights for one side's accumulator.
func (m *model) outputRow(bucket, side int) []float32 {
	return m.output[(bucket*sides+side)*m.width:][:m.width]
}

// pass carries one sample at a time through a model, and back.
type pass struct {
	model *model
	// outcomeShare is how much of the target is the game's outcome, where it is known.
	outcomeShare float64

	bucket int
	count  int // of the rows in use
	rows   [sides][dataset.MaxPieces + 1]uint16
	sums   [sides][]float32
}

func newPass(m *model, outcomeShare float64) *pass {
	return &pass{
		model:        m,
		outcomeShare: outcomeShare,
		sums:         [sides][]float32{make([]float32, m.width), make([]float32, m.width)},
	}
}

// unpack finds the rows of a sample's pieces in both views, and its bucket.
func (p *pass) unpack(sample *dataset.Sample) {
	var features [dataset.MaxPieces]nnue.Feature
	var lastSquare [dataset.Kinds]int
	pieces := 0
	for set := sample.Occupied(); set != 0; set &= set - 1 {
		kind, square := sample.Kind(pieces), bits.TrailingZeros64(set)
		features[pieces], lastSquare[kind] = nnue.NewFeature(kind, square), square
		pieces++
	}
	for side := range sides {
		view, rows := nnue.NewView(side, lastSquare[firstKing+side]), &p.rows[side]
		for i, feature := range features[:pieces] {
			rows[i] = uint16(view.Input(feature))
		}
		rows[pieces] = biasRow
	}
	p.bucket, p.count = nnue.Bucket(pieces), pieces+1
}

// forward returns the model's score for a sample, in centipawns.
func (p *pass) forward(sample *dataset.Sample) float64 {
	p.unpack(sample)
	output := p.model.outputBias[p.bucket]
	for side, sum := range p.sums {
		floats.SumRows(sum, p.model.rows, p.rows[side][:p.count])
		output += floats.Activate(sum, p.model.outputRow(p.bucket, side))
	}
	return float64(output) * nnue.OutputScale
}

// loss returns the squared error on a sample, and its slope at the model's output.
func (p *pass) loss(sample *dataset.Sample) (loss, slope float64) {
	predicted, target := chance(p.forward(sample)), chance(float64(sample.Score()))
	if outcome := sample.Outcome(); outcome != dataset.Unknown {
		target += p.outcomeShare * (float64(outcome)/float64(dataset.Win) - target)
	}
	miss := predicted - target
	return miss * miss, 2 * miss * predicted * (1 - predicted) * nnue.OutputScale / sigmoidScale
}

// learn adds the slopes of a sample's loss to gradient, and returns the loss.
func (p *pass) learn(sample *dataset.Sample, gradient *model) float64 {
	loss, slope := p.loss(sample)
	gradient.outputBias[p.bucket] += float32(slope)
	for side, sum := range p.sums {
		floats.Backpropagate(sum, p.model.outputRow(p.bucket, side), gradient.outputRow(p.bucket, side), float32(slope))
		floats.AddToRows(sum, gradient.rows, p.rows[side][:p.count])
	}
	return loss
}

// chance turns centipawns into the expected share of the point.
func chance(score float64) float64 { return 1 / (1 + math.Exp(-score/sigmoidScale)) }
