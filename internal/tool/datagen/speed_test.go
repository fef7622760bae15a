package datagen

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr"
	"github.com/quorum/quorum/plugins/lmr/train"
)

// BenchmarkLabel gives the time for one position where supervision costs most: in the shortest
// searches, by a teacher in the same process.
func BenchmarkLabel(b *testing.B) {
	settings := func(b *testing.B) train.GenerateConfig {
		return train.GenerateConfig{
			Path: filepath.Join(b.TempDir(), "data"), Positions: b.N, Depth: 1, Lines: 8, Stride: 10, Workers: 1,
			OpenTeacher: func(context.Context) (engine.Engine, error) { return lmr.New(), nil },
		}
	}
	b.Run("bare", func(b *testing.B) {
		if err := train.Generate(b.Context(), settings(b)); err != nil {
			b.Fatal(err)
		}
	})
	b.Run("supervised", func(b *testing.B) {
		teacher := Teacher{Command: config.BuiltinPlugin, Notify: func(message string) { b.Log(message) }}
		if err := Run(b.Context(), teacher, settings(b)); err != nil {
			b.Fatal(err)
		}
	})
}
