// Package scale puts one member's centipawns on another's scale.
//
// Engines differ on what a pawn is worth. Two scores mean the same if they lie equally far from
// level, each measured in its engine's lead: the score at which it wins half of its games.
package scale

import (
	"math"
	"sync"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

const (
	// defaultLead is the lead of an engine of which nothing is known, as in [voters.Scale].
	defaultLead = 200
	// likeness is the ratio within which two estimated leads count as one, so that copies of an
	// engine keep their scores though they have reported on different lines.
	likeness = 1.15
	// decisive is where centipawns stop being estimates. Engines code tablebase wins beyond it.
	decisive = 5000
)

// Map knows what each member's centipawns mean. Any goroutine may use it.
type Map struct {
	calibrated map[string]voters.Scale

	mu   sync.Mutex
	fits map[string]*fit
}

// NewMap returns a map that trusts these calibrations, by member. A zero one counts as none.
func NewMap(calibrated map[string]voters.Scale) *Map {
	return &Map{calibrated: calibrated, fits: map[string]*fit{}}
}

// Observe learns from a member's report. Score and wdl may be nil.
func (m *Map) Observe(member string, score *engine.Score, wdl *engine.WDL) {
	if score == nil || wdl == nil || score.Mate || score.Bound != engine.Exact {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.fits[member] == nil {
		m.fits[member] = &fit{}
	}
	m.fits[member].add(score.Value, *wdl)
}

// Convert returns the score that member to would give where member from gives this one.
// Mates and tablebase wins stay as they are.
func (m *Map) Convert(score engine.Score, from, to string) engine.Score {
	if from == to || score.Mate || max(score.Value, -score.Value) >= decisive {
		return score
	}
	source, sourceEstimated := m.scale(from)
	target, targetEstimated := m.scale(to)
	ratio := target.Lead / source.Lead
	if sourceEstimated && targetEstimated && max(ratio, 1/ratio) < likeness {
		return score
	}
	value := target.Offset + (float64(score.Value)-source.Offset)*ratio
	score.Value = int(math.Round(max(-decisive, min(value, decisive))))
	return score
}

// Scale returns what a member's centipawns mean, as far as that is known by now.
func (m *Map) Scale(member string) voters.Scale {
	scale, _ := m.scale(member)
	return scale
}

// scale returns a member's calibration, or else an estimate from its reports, or else the default.
func (m *Map) scale(member string) (scale voters.Scale, estimated bool) {
	if scale = m.calibrated[member]; scale == (voters.Scale{}) {
		m.mu.Lock()
		defer m.mu.Unlock()
		if fit := m.fits[member]; fit != nil {
			scale.Lead, estimated = fit.lead()
		}
	}
	if scale.Lead == 0 {
		scale.Lead = defaultLead
	}
	return scale, estimated
}
