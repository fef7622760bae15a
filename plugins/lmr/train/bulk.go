package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// BulkTeacher scores the positions of a whole game at once, with no search. docs/network.md has
// the protocol.
type BulkTeacher interface {
	// Ask sends one line, and returns the line that answers it.
	Ask(request []byte) (string, error)
	io.Closer
}

// scaleGames is the number of games on which a bulk teacher's unit is measured.
const scaleGames = 100

// bulkPlayer plays games without the teacher, and then has their positions scored.
type bulkPlayer struct {
	BulkTeacher
	tree tree
	// unit is the worth of the teacher's 1 in Quorum's centipawns.
	unit float64

	scores  []int
	samples []dataset.Sample
}

// prepare finds the unit that makes the teacher's median lead equal to the built-in network's,
// on games that are the same in every run. The search's margins are tuned to that scale.
func (p *bulkPlayer) prepare(ctx context.Context) error {
	defer func(own *rand.Rand) { p.tree.random = own }(p.tree.random)
	p.tree.random = rand.New(rand.NewPCG(0, math.MaxUint64))
	var ours, theirs []int
	for range scaleGames {
		if err := p.ask(ctx); err != nil {
			return err
		}
		for i, score := range p.scores {
			ours, theirs = append(ours, abs(p.tree.chooser.evaluate(&p.tree.asked[i]))), append(theirs, abs(score))
		}
	}
	slices.Sort(ours)
	slices.Sort(theirs)
	middle := len(ours) / 2
	if theirs[middle] == 0 {
		return errors.New("it scores most positions as 0, so its scale cannot be measured")
	}
	p.unit = float64(ours[middle]) / float64(theirs[middle])
	return nil
}

func (p *bulkPlayer) play(ctx context.Context) ([]dataset.Sample, error) {
	if err := p.ask(ctx); err != nil {
		return nil, err
	}
	p.samples = p.samples[:0]
	for i, score := range p.scores {
		if label := math.Round(float64(score) * p.unit); math.Abs(label) <= maxLabel {
			p.samples = append(p.samples, newSample(&p.tree.asked[i], int(label)))
		}
	}
	return p.samples, nil
}

// ask grows a new tree, and gets its scores.
func (p *bulkPlayer) ask(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p.tree.grow()
	reply, err := p.Ask(p.tree.request)
	if err != nil {
		return err
	}
	p.scores = p.scores[:0]
	for word := range strings.FieldsSeq(reply) {
		score, err := strconv.Atoi(word)
		if err != nil {
			return fmt.Errorf("the teacher answered %.80q, where the bulk protocol has whole numbers", reply)
		}
		p.scores = append(p.scores, score)
	}
	if len(p.scores) != len(p.tree.asked) {
		return fmt.Errorf("the teacher gave %d scores for %d positions", len(p.scores), len(p.tree.asked))
	}
	return nil
}
