package train

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// One game in holdOutEvery is never learned from, and tests the network instead. Whole games
// are held out, because the positions of a game resemble each other.
const holdOutEvery = 100

// The sizes of things, in positions. They are variables so that a test's little data can be streamed.
var (
	// sectionSize is about how much is read from one place in a file.
	sectionSize = 1 << 11
	// windowSize is about how much is in memory, and shuffled, at a time.
	windowSize = 1 << 23
	// maxHeldOut bounds the held-out samples that are kept. Beyond it they are thinned evenly.
	maxHeldOut = 1 << 20
)

// corpus is the samples of a run. Those to learn from stay in their files until their turn.
type corpus struct {
	sections  []section
	positions int // in the sections
	heldOut   []dataset.Sample
	// sum is a checksum of all samples, in the order in which they were read.
	sum uint32

	window []dataset.Sample
}

// section is a few games to learn from that lie together in a file.
type section struct {
	path      string
	span      dataset.Span
	positions int
	// kept holds the samples if their file is a pipe, which cannot be read again.
	kept []dataset.Sample
}

// indexCorpus reads the data files through, to check them and to find their sections.
func indexCorpus(ctx context.Context, paths []string) (*corpus, error) {
	c := &corpus{}
	games, held, keepEvery := 0, 0, 1
	var raw []byte
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		err = dataset.Scan(path, func(game []dataset.Sample, at dataset.Span) error {
			raw = slices.Grow(raw[:0], int(at.To-at.From))[:len(game)*len(dataset.Sample{})]
			for i := range game {
				*(*dataset.Sample)(raw[i*len(game[i]):]) = game[i]
			}
			c.sum = crc32.Update(c.sum, crc32.IEEETable, raw)
			if games++; (games-1)%holdOutEvery != 0 {
				c.add(path, at, game, !info.Mode().IsRegular())
				return ctx.Err()
			}
			for _, sample := range game {
				if held++; (held-1)%keepEvery == 0 {
					c.heldOut = append(c.heldOut, sample)
				}
			}
			for ; len(c.heldOut) > maxHeldOut; keepEvery *= 2 {
				c.heldOut = everyOther(c.heldOut)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if c.positions == 0 || len(c.heldOut) == 0 {
		return nil, fmt.Errorf("training needs at least 2 games, and the data has %d", games)
	}
	return c, nil
}

func everyOther(samples []dataset.Sample) []dataset.Sample {
	kept := samples[:(len(samples)+1)/2]
	for i := range kept {
		kept[i] = samples[2*i]
	}
	return kept
}

// add puts a game in the last section, or in a new one.
func (c *corpus) add(path string, at dataset.Span, game []dataset.Sample, keep bool) {
	if len(game) == 0 {
		return
	}
	n := len(c.sections)
	if n == 0 || c.sections[n-1].path != path || c.sections[n-1].span.To != at.From || c.sections[n-1].positions >= sectionSize {
		c.sections = append(c.sections, section{path: path, span: at})
	}
	last := &c.sections[len(c.sections)-1]
	last.span.To = at.To
	last.positions += len(game)
	c.positions += len(game)
	if keep {
		last.kept = append(last.kept, game...)
	}
}

func (c *corpus) batchCount(size int) int { return (c.positions-1)/size + 1 }

// eachBatch cuts an epoch into count batches, and visits those from first on. The sections of all
// files come in a random order, and a window of thousands of them is shuffled at a time.
func (c *corpus) eachBatch(ctx context.Context, first, count int, random *rand.Rand, visit func([]dataset.Sample) error) error {
	order := random.Perm(len(c.sections))
	windows := (c.positions-1)/windowSize + 1
	perWindow := (count-1)/windows + 1
	// A window is the sections from start on, and gives the batches from done on.
	start, done, positions := 0, 0, 0
	for i, index := range order {
		positions += c.sections[index].positions
		due := int(int64(positions) * int64(count) / int64(c.positions))
		if due < min(done+perWindow, count) {
			continue
		}
		seed := random.Uint64()
		if due > first {
			if err := c.load(ctx, order[start:i+1], rand.New(rand.NewPCG(seed, 0))); err != nil {
				return err
			}
		}
		for batch := max(done, first); batch < due; batch++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := visit(part(c.window, batch-done, due-done)); err != nil {
				return err
			}
		}
		start, done = i+1, due
	}
	return nil
}

// load fills the window with some sections, shuffled.
func (c *corpus) load(ctx context.Context, indexes []int, random *rand.Rand) error {
	size := 0
	for _, index := range indexes {
		size += c.sections[index].positions
	}
	if cap(c.window) < size {
		c.window = make([]dataset.Sample, 0, size+size/16) // with room for the others, which differ a little
	}
	window := c.window[:0]
	insert := func(samples []dataset.Sample) {
		for i := range samples {
			last, place := len(window), random.IntN(len(window)+1)
			window = append(window, samples[i])
			window[last], window[place] = window[place], samples[i]
		}
	}
	for _, index := range indexes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s := &c.sections[index]; s.kept != nil {
			insert(s.kept)
		} else if err := dataset.ReadSpan(s.path, s.span, insert); err != nil {
			return err
		}
	}
	c.window = window
	return nil
}

// part returns the i-th of n nearly equal parts.
func part(samples []dataset.Sample, i, n int) []dataset.Sample {
	bound := func(i int) int64 { return int64(len(samples)) * int64(i) / int64(n) }
	return samples[bound(i):bound(i+1)]
}
