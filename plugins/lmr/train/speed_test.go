package train

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// BenchmarkStep gives the positions that one thread learns from in a second.
func BenchmarkStep(b *testing.B) {
	const batchSize = 65536
	data := generateConfig(b, 8*batchSize)
	data.OpenBulk = openCounter(nil)
	generate(b, data)
	for _, shape := range [][2]int{{256, 1}, {384, 8}, {512, 8}, {768, 8}} {
		b.Run(fmt.Sprintf("width=%d/king-buckets=%d", shape[0], shape[1]), func(b *testing.B) {
			t, err := newTrainer(b.Context(), FitConfig{
				Data: []string{data.Path}, Path: filepath.Join(b.TempDir(), "net"),
				Width: shape[0], KingBuckets: shape[1], Epochs: maxEpochs, BatchSize: batchSize, Rate: 0.001, Workers: 1,
			})
			if err != nil {
				b.Fatal(err)
			}
			var batch []dataset.Sample
			if err := dataset.Read(data.Path, func(game []dataset.Sample) { batch = append(batch, game...) }); err != nil {
				b.Fatal(err)
			}
			rand.New(rand.NewPCG(1, 1)).Shuffle(len(batch), reflect.Swapper(batch))
			for b.Loop() {
				t.step(batch[:batchSize])
			}
			b.ReportMetric(float64(b.N*batchSize)/b.Elapsed().Seconds(), "positions/s")
		})
	}
}
