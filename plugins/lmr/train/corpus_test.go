package train

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// set changes a variable until the test ends.
func set[T any](t *testing.T, variable *T, value T) {
	t.Helper()
	was := *variable
	t.Cleanup(func() { *variable = was })
	*variable = value
}

// streamLittle makes a little data need several windows.
func streamLittle(t *testing.T) {
	t.Helper()
	set(t, &sectionSize, 20)
	set(t, &windowSize, 400)
}

const gameLength = 7

// numberedGames writes a file whose samples have the scores first, first + 1, and so on.
func numberedGames(t *testing.T, first, games int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data")
	file, err := dataset.Append(path)
	if err != nil {
		t.Fatal(err)
	}
	for range games {
		game := make([]dataset.Sample, gameLength)
		for i := range game {
			game[i] = dataset.NewSample(&[dataset.Kinds]uint64{}, first+file.Samples()+i)
		}
		err = errors.Join(err, file.Write(game))
	}
	if err := errors.Join(err, file.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

func index(t *testing.T, paths ...string) *corpus {
	t.Helper()
	c, err := indexCorpus(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func numbers(samples []dataset.Sample) (scores []int) {
	for i := range samples {
		scores = append(scores, samples[i].Score())
	}
	return scores
}

func batchesFrom(t *testing.T, c *corpus, first, size int) (batches [][]int, err error) {
	t.Helper()
	err = c.eachBatch(t.Context(), first, c.batchCount(size), rand.New(rand.NewPCG(1, 1)), func(batch []dataset.Sample) error {
		batches = append(batches, numbers(batch))
		return nil
	})
	return batches, err
}

func TestAnEpochStreamsEachPositionOnce(t *testing.T) {
	streamLittle(t)
	const games = 150
	paths := []string{numberedGames(t, 0, games), numberedGames(t, games*gameLength, games)}
	for _, size := range []int{1, 50, 333, 5000} {
		c := index(t, paths...)
		batches, err := batchesFrom(t, c, 0, size)
		if err != nil || len(batches) != c.batchCount(size) {
			t.Fatalf("batches of %d: got %d, want %d; error: %v", size, len(batches), c.batchCount(size), err)
		}
		all := append(slices.Concat(batches...), numbers(c.heldOut)...)
		slices.Sort(all)
		if len(all) != 2*games*gameLength || len(slices.Compact(all)) != len(all) || len(c.heldOut) != 3*gameLength {
			t.Errorf("batches of %d: positions were lost or repeated", size)
		}
		if cap(c.window) > 2*max(windowSize, size) {
			t.Errorf("batches of %d: %d positions were in memory", size, cap(c.window))
		}
		first := len(batches) * 2 / 3
		if rest, err := batchesFrom(t, c, first, size); err != nil || !slices.EqualFunc(rest, batches[first:], slices.Equal) {
			t.Errorf("batches of %d: they differ when resumed; error: %v", size, err)
		}
	}
}

func TestABatchMixesGamesAndFiles(t *testing.T) {
	streamLittle(t)
	const second, size = 7000, 50
	batches, err := batchesFrom(t, index(t, numberedGames(t, 0, 150), numberedGames(t, second, 150)), 0, size)
	if err != nil {
		t.Fatal(err)
	}
	games := map[int]bool{}
	for _, number := range batches[0] {
		games[number/gameLength] = true
	}
	if len(games) < size/2 || slices.Min(batches[0]) >= second || slices.Max(batches[0]) < second {
		t.Errorf("the first batch is %v", batches[0])
	}
}

func TestTooManyHeldOutAreThinnedEvenly(t *testing.T) {
	set(t, &maxHeldOut, gameLength)
	got := numbers(index(t, numberedGames(t, 0, 2*holdOutEvery+1)).heldOut)
	if want := []int{0, 4, 701, 705, 1402, 1406}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDataMayGrowButNotShrinkWhileInUse(t *testing.T) {
	path := numberedGames(t, 0, 10)
	c := index(t, path)
	more := generateConfig(t, 100)
	more.Path = path
	generate(t, more)
	if batches, err := batchesFrom(t, c, 0, 1000); err != nil || len(batches[0]) != c.positions {
		t.Errorf("after it grew: got %v, and the error %v", batches, err)
	}
	if err := os.Truncate(path, 1000); err != nil {
		t.Fatal(err)
	}
	if _, err := batchesFrom(t, c, 0, 1000); err == nil || !strings.Contains(err.Error(), path+" was cut short while in use") {
		t.Errorf("after it shrank: got %v", err)
	}
}
