package search

import (
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// Options are a search's settings. Start from [DefaultOptions].
type Options struct {
	// Threads is the number of workers that search at once.
	Threads int
	// MultiPV is the number of best lines to find, each with an exact score.
	MultiPV int
	// Terse leaves a timed search's first, shallow iterations unreported. The last is always reported.
	Terse bool
	// Network evaluates positions. Nil means the built-in one.
	Network *nnue.Network
	// Tables are the endgame tables, if any.
	Tables *syzygy.Tables
	// ProbeLimit is the most men with which the tables are used. The search probes those with the
	// most men, which are the slowest to read, only at depth ProbeDepth or more.
	ProbeLimit, ProbeDepth int
	// Handicap, if set, limits the strength.
	Handicap Handicap
	// prejudices, if set, are added to the evaluation.
	prejudices *prejudices

	// LMR reduces quiet moves after the first LMRMinMove, at depth LMRMinDepth or more.
	LMR                     bool
	LMRMinDepth, LMRMinMove int
	// History orders moves by how often they have caused cut-offs.
	History bool
	// PVS tries each move after the first with a null window before a full one.
	PVS bool

	Selectivity
	Tuning
}

// Selectivity switches, in bundles, the techniques other than LMR that can change a search's
// result. With none of them and no LMR, the score is that of plain minimax.
type Selectivity struct {
	// HashCutoffs trusts stored scores, which may come from deeper searches or by other paths.
	HashCutoffs bool
	// NodePruning cuts whole nodes: reverse futility, razoring, null move and ProbCut. It also
	// tempers the scores of cut-offs.
	NodePruning bool
	// MovePruning skips moves by their number, futility, history and static exchange.
	MovePruning bool
	// Extensions deepens singular moves, adjusts depth by the kind of node and by history, and
	// takes reductions beyond the recipe, to captures and escapes from check.
	Extensions bool
	// Correction adjusts the evaluation by its past errors in like positions.
	Correction bool
}

// DefaultOptions returns the settings of full strength on one thread.
func DefaultOptions() Options {
	return Options{
		Threads: 1, MultiPV: 1, ProbeLimit: syzygy.MaxMen, ProbeDepth: 1,
		LMR: true, LMRMinDepth: 3, LMRMinMove: 3, History: true, PVS: true,
		Selectivity: Selectivity{HashCutoffs: true, NodePruning: true, MovePruning: true, Extensions: true, Correction: true},
		Tuning:      defaultTuning(),
	}
}

func (o *Options) network() *nnue.Network {
	if o.Network == nil {
		return nnue.Default()
	}
	return o.Network
}
