package train

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// BenchmarkStep gives the positions that one thread learns from in a second.
func BenchmarkStep(b *testing.B) {
	const batchSize = 16384
	data := generateConfig(b, 2*batchSize)
	data.Lines = 2 // so that the positions are unlike each other, as after a shuffle
	generate(b, data)
	for _, shape := range [][2]int{{256, 1}, {512, 1}, {512, 8}, {1024, 8}} {
		b.Run(fmt.Sprintf("width=%d/king-buckets=%d", shape[0], shape[1]), func(b *testing.B) {
			t, err := newTrainer(b.Context(), FitConfig{
				Data: []string{data.Path}, Path: filepath.Join(b.TempDir(), "net"), From: BuiltIn,
				Width: shape[0], KingBuckets: shape[1], Epochs: maxEpochs, BatchSize: batchSize, Rate: 0.001, Workers: 1,
			})
			if err != nil {
				b.Fatal(err)
			}
			var batch []dataset.Sample
			if err := dataset.Read(data.Path, func(game []dataset.Sample) { batch = append(batch, game...) }); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				t.step(batch[:batchSize])
			}
			b.ReportMetric(float64(b.N*batchSize)/b.Elapsed().Seconds(), "positions/s")
		})
	}
}
