package train

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// sigmoidScale is the score, in centipawns, at which the odds of winning are e to 1. The loss
// compares chances, not scores, so that it cares most about positions that are still open.
const sigmoidScale = 180

// firstKing is the kind of the mover's king. The opponent's follows it.
const firstKing = dataset.Kinds - sides

// chunkSize is how many samples go through one slab before the next slab's turn. Both sides of
// them all must fit in a table.
const chunkSize = 2048

// pass carries samples through a model, and back. All of its order is for the caches' sake: it
// takes alike samples together, a chunk and a slab at a time. On the way back it sums, for each
// row, the slopes of the samples that used it, so that it writes a row once for a whole chunk.
type pass struct {
	model   *model
	rounded *rounded
	// outcomeShare is how much of the target is the game's outcome, where it is known.
	outcomeShare float64

	// views is the view of each side with its king on each square.
	views [sides][squares]nnue.View
	keys  []sortKey
	order []int32

	inputs  nnue.Inputs
	changes nnue.Changes

	chunk   []unpacked
	rows    [][sides]uint16                  // of each sample in turn
	clipped [][chunkSize][sides]floats.Ints  // for each slab
	slopes  *[floats.TableSize]floats.Halves // at the current slab's sums, for each sample and side
	users   []uint16                         // indexes into slopes, in runs that belong to one row
	runs    []rowUsers
}

// unpacked is a sample on its way.
type unpacked struct {
	rows          [][sides]uint16
	bucket        int
	output, slope float32
}

// rowUsers is a row of the model, and the samples and sides of a chunk that use it.
type rowUsers struct {
	row   int
	users []uint16
}

// sortKey is what makes samples alike, with their views.
type sortKey struct {
	views [sides]nnue.View
	class uint16
}

func newPass(m *model, r *rounded, outcomeShare float64) *pass {
	p := &pass{
		model: m, rounded: r, outcomeShare: outcomeShare,
		chunk:   make([]unpacked, chunkSize),
		clipped: cpucache.Make[[chunkSize][sides]floats.Ints](len(r.slabs)),
		slopes:  &cpucache.Make[[floats.TableSize]floats.Halves](1)[0],
	}
	for side := range p.views {
		for king := range p.views[side] {
			p.views[side][king] = m.shape.Kings.View(side, king)
		}
	}
	return p
}

// run returns the sum of the samples' losses, and adds its slopes to g unless that is nil.
func (p *pass) run(samples []dataset.Sample, g *gradient) (total float64) {
	p.sort(samples)
	for indexes := range slices.Chunk(p.order, chunkSize) {
		p.chunk, p.rows = p.chunk[:len(indexes)], p.rows[:0]
		for i, index := range indexes {
			p.chunk[i] = p.unpack(&samples[index], p.keys[index].views)
		}
		p.forward()
		for i, index := range indexes {
			loss, slope := p.loss(&samples[index], float64(p.chunk[i].output))
			total, p.chunk[i].slope = total+loss, float32(slope)
		}
		if g != nil {
			p.backward(g)
		}
	}
	return total
}

// sort orders the samples by their king buckets, and then by their number of pieces.
func (p *pass) sort(samples []dataset.Sample) {
	const counts = dataset.MaxPieces + 1
	var next [nnue.MaxKingBuckets * nnue.MaxKingBuckets * counts]int32
	p.keys, p.order = p.keys[:0], slices.Grow(p.order[:0], len(samples))[:len(samples)]
	for i := range samples {
		sample := &samples[i]
		views := [sides]nnue.View{p.views[0][sample.Find(firstKing)], p.views[1][sample.Find(firstKing+1)]}
		a, b := views[0].KingBucket(), views[1].KingBucket()
		class := (min(a, b)*nnue.MaxKingBuckets+max(a, b))*counts + bits.OnesCount64(sample.Occupied())
		p.keys = append(p.keys, sortKey{views, uint16(class)})
		next[class]++
	}
	countsToStarts(next[:])
	for i, key := range p.keys {
		p.order[next[key.class]] = int32(i)
		next[key.class]++
	}
}

// countsToStarts replaces each count by the sum of those before it.
func countsToStarts(counts []int32) {
	var start int32
	for i, count := range counts {
		counts[i], start = start, start+count
	}
}

var noInputs nnue.Inputs

// unpack adds the rows that a sample uses to the chunk's.
func (p *pass) unpack(sample *dataset.Sample, views [sides]nnue.View) unpacked {
	placement, pieces := board.EmptyBoard(), 0
	for set := board.Bitboard(sample.Occupied()); set != 0; pieces++ {
		placement.Place(board.Piece(sample.Kind(pieces)), set.Pop())
	}
	p.inputs.Set(&placement)
	p.changes.Find(&noInputs, &p.inputs)
	features, threats := p.changes.Added()

	first, count := len(p.rows), 1+pieces+len(threats)
	p.rows = slices.Grow(p.rows, count)[:first+count]
	rows := p.rows[first:]
	rows[0] = [sides]uint16{biasRow, biasRow}
	for i, feature := range features {
		rows[1+i][0], rows[1+i][1] = uint16(piecesAt+views[0].Input(feature)), uint16(piecesAt+views[1].Input(feature))
	}
	rest, mover, other := rows[1+pieces:], views[0].ThreatTurn(), views[1].ThreatTurn()
	for i, threat := range threats {
		rest[i][0], rest[i][1] = uint16(threat^mover), uint16(threat^other)
	}
	return unpacked{rows: rows, bucket: nnue.Bucket(pieces)}
}

// outputBlocks is one slab's part of the output rows.
func outputBlocks(output []float32, slab int) (blocks [nnue.Buckets][sides]*floats.Block) {
	width := len(output) / (nnue.Buckets * sides)
	for bucket := range blocks {
		for side := range sides {
			blocks[bucket][side] = block(output[(bucket*sides+side)*width:], slab)
		}
	}
	return blocks
}

// forward finds the chunk's outputs.
func (p *pass) forward() {
	for i := range p.chunk {
		p.chunk[i].output = p.model.outputBias[p.chunk[i].bucket]
	}
	for slab := range p.rounded.slabs {
		weights, table, clipped := outputBlocks(p.rounded.output, slab), &p.rounded.slabs[slab], &p.clipped[slab]
		for i := range p.chunk {
			u := &p.chunk[i]
			u.output += floats.Forward(&clipped[i], table, u.rows, weights[u.bucket][0], weights[u.bucket][1])
		}
	}
}

// loss returns the squared error of an output for a sample, and its slope there.
func (p *pass) loss(sample *dataset.Sample, output float64) (loss, slope float64) {
	predicted, target := chance(output*nnue.OutputScale), chance(float64(sample.Score()))
	if outcome := sample.Outcome(); outcome != dataset.Unknown {
		target += p.outcomeShare * (float64(outcome)/float64(dataset.Win) - target)
	}
	miss := predicted - target
	return miss * miss, 2 * miss * predicted * (1 - predicted) * nnue.OutputScale / sigmoidScale
}

// chance turns centipawns into the expected share of the point.
func chance(score float64) float64 { return 1 / (1 + math.Exp(-score/sigmoidScale)) }

// backward adds the slopes of the chunk's loss to g.
func (p *pass) backward(g *gradient) {
	p.findUsers()
	for _, run := range p.runs {
		g.used[run.row] = true
	}
	for i := range p.chunk {
		g.outputBias[p.chunk[i].bucket] += p.chunk[i].slope
	}
	for slab := range p.rounded.slabs {
		weights, weightSlopes, clipped := outputBlocks(p.rounded.output, slab), outputBlocks(g.output, slab), &p.clipped[slab]
		for i := range p.chunk {
			u := &p.chunk[i]
			for side := range sides {
				floats.Backward(&p.slopes[i*sides+side], &clipped[i][side], weights[u.bucket][side], weightSlopes[u.bucket][side], u.slope)
			}
		}
		for i, run := range p.runs {
			const ahead, line = 3, 16
			later := block(g.row(p.runs[min(i+ahead, len(p.runs)-1)].row), slab)
			cpucache.Prefetch4(unsafe.Pointer(later), unsafe.Pointer(&later[line]), unsafe.Pointer(&later[2*line]), unsafe.Pointer(&later[3*line]))
			floats.Gather(block(g.row(run.row), slab), p.slopes, run.users)
		}
	}
}

// findUsers turns the chunk's lists of rows inside out.
func (p *pass) findUsers() {
	var next [floats.TableSize]int32
	for i := range p.rows {
		pair := &p.rows[i]
		next[pair[0]%floats.TableSize]++
		next[pair[1]%floats.TableSize]++
	}
	p.runs, p.users = p.runs[:0], slices.Grow(p.users[:0], sides*len(p.rows))[:sides*len(p.rows)]
	users, start := p.users, int32(0)
	for row, count := range next[:p.model.inputRows] {
		if count > 0 {
			p.runs = append(p.runs, rowUsers{row, users[start : start+count]})
			next[row], start = start, start+count
		}
	}
	for i := range p.chunk {
		rows := p.chunk[i].rows
		for j := range rows {
			pair := &rows[j]
			first := &next[pair[0]%floats.TableSize]
			users[*first] = uint16(i * sides)
			*first++
			second := &next[pair[1]%floats.TableSize]
			users[*second] = uint16(i*sides + 1)
			*second++
		}
	}
}
