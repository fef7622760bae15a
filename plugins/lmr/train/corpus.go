package train

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// One game in holdOutEvery is never learned from, and tests the network instead. Whole games
// are held out, because the positions of a game resemble each other.
const holdOutEvery = 100

// corpus is the samples of a run, all in memory.
type corpus struct {
	training, heldOut []dataset.Sample
	// sum is a checksum of them all, in the order in which they were read.
	sum uint32
}

// loadCorpus reads the data files and shuffles the training samples across games.
func loadCorpus(ctx context.Context, paths []string, random *rand.Rand) (corpus, error) {
	capacity := 0
	for _, path := range paths {
		n, err := dataset.Capacity(path)
		if err != nil {
			return corpus{}, err
		}
		capacity += n
	}
	c := corpus{training: make([]dataset.Sample, 0, capacity)}
	games := 0
	var raw []byte
	for _, path := range paths {
		err := dataset.Read(path, func(game []dataset.Sample) {
			if games%holdOutEvery == 0 {
				c.heldOut = append(c.heldOut, game...)
			} else {
				c.training = append(c.training, game...)
			}
			games++
			raw = raw[:0]
			for i := range game {
				raw = append(raw, game[i][:]...)
			}
			c.sum = crc32.Update(c.sum, crc32.IEEETable, raw)
		})
		if err != nil {
			return corpus{}, err
		}
		if err := ctx.Err(); err != nil {
			return corpus{}, err
		}
	}
	if len(c.training) == 0 || len(c.heldOut) == 0 {
		return corpus{}, fmt.Errorf("training needs at least 2 games, and the data has %d", games)
	}
	random.Shuffle(len(c.training), func(i, j int) { c.training[i], c.training[j] = c.training[j], c.training[i] })
	return c, nil
}

// batches cuts the training samples into the batches of one epoch, in a random order.
func (c corpus) batches(size int, random *rand.Rand) [][]dataset.Sample {
	batches := make([][]dataset.Sample, c.batchCount(size))
	for i, place := range random.Perm(len(batches)) {
		batches[place] = part(c.training, i, len(batches))
	}
	return batches
}

func (c corpus) batchCount(size int) int { return (len(c.training)-1)/size + 1 }

// part returns the i-th of n nearly equal parts.
func part(samples []dataset.Sample, i, n int) []dataset.Sample {
	from, to := partBounds(len(samples), i, n)
	return samples[from:to]
}

func partBounds(length, i, n int) (from, to int) { return length * i / n, length * (i + 1) / n }
