package match

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/textfile"
)

// loadSuite reads a file of openings, or with no path gives the built-in suite for the variant.
func loadSuite(path string, encoding *textfile.Encoding, chess960 bool) (name string, suite []openings.Opening, err error) {
	switch {
	case path != "":
		suite, err = openings.Load(path, pgn.Options{Encoding: encoding, Chess960: chess960})
		if !chess960 && slices.ContainsFunc(suite, func(o openings.Opening) bool { return o.Chess960 }) {
			err = UsageError{fmt.Errorf("%s holds Chess960 positions, which need --chess960", path)}
		}
		return filepath.Base(path), suite, err
	case chess960:
		return "Chess960 starts", openings.Chess960(), nil
	default:
		return "built-in", openings.Builtin(), nil
	}
}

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

// firstRepeat is the number of the first pair that starts from the position of an earlier one.
// It is beyond Pairs if there is none.
func (p Plan) firstRepeat() int {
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
