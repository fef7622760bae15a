package match

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
)

// Identify names a suite by its positions and moves, however its file spells them.
func Identify(name string, suite []openings.Opening) results.Openings {
	hash := sha256.New()
	for _, opening := range suite {
		hash.Write(fmt.Appendln(nil, opening.Start.FEN(), opening.Moves))
	}
	return results.Openings{Name: name, Count: len(suite), Digest: fmt.Sprintf("%x", hash.Sum(nil))}
}

// Shuffle gives the order in which a match plays a suite. Results files depend on it, so for a
// seed it never changes.
func Shuffle(suite []openings.Opening, seed uint64) []openings.Opening {
	suite = slices.Clone(suite)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(suite), func(i, j int) { suite[i], suite[j] = suite[j], suite[i] })
	return suite
}

// FirstRepeat is the number of the first pair that starts from the position of an earlier one.
// It is beyond Pairs if there is none.
func (p Plan) FirstRepeat() int {
	seen := map[uint64]bool{}
	for _, opening := range p.Openings[:min(p.Pairs, len(p.Openings))] {
		position := opening.End()
		if seen[position.Key()] {
			break
		}
		seen[position.Key()] = true
	}
	return len(seen) + 1
}
