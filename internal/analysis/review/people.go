package review

import (
	"context"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/chess/board"
)

// Model is a member that knows what people play.
type Model interface {
	Name() string
	// Likely returns the share of people who play each move at the end of a path. A model that
	// fails gives none. An error means that the work cannot go on.
	Likely(ctx context.Context, at *analysis.Path) (map[board.Move]float64, error)
}

// People is what a model expects of people where a mistake was made.
type People struct {
	Model string
	// Better is the share who would find the better move, and Played the share who would make the mistake, from 0 to 1.
	Better, Played float64
}

// AskModel gives a finding its People, if there is a model and the move has a mark. The finding may be nil.
func (r *Reviewer) AskModel(ctx context.Context, at *analysis.Path, f *Finding) error {
	if r.Model == nil || f == nil || f.Judgement == marks.Sound {
		return nil
	}
	shares, err := r.Model.Likely(ctx, at)
	if len(shares) > 1 { // A model that names only one move does not know how many would play another.
		f.People = &People{Model: r.Model.Name(), Better: shares[f.Better.PV[0]], Played: shares[f.Played.PV[0]]}
	}
	return err
}
