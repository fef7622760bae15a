package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/voters"
)

// Ranges of a phase's conditions.
const (
	maxPhases     = 64
	fewestPieces  = 2
	mostPieces    = 32
	maxMoveNumber = 10_000
)

var phaseKeys = []string{"max_pieces", "from_move", "policy", "master", "members"}

// Phase changes the committee in some positions. A field that is zero asks or changes nothing.
type Phase struct {
	// MaxPieces is the most pieces on the board, kings and pawns included.
	MaxPieces int
	// FromMove is the least move number.
	FromMove int

	Policy voters.Name
	// Master is a member's exact name.
	Master string
	// Members holds the exact names of those who sit, on standby or not.
	Members []string
}

// PhaseAt returns the last phase that fits a position, or the zero Phase.
func (c Config) PhaseAt(pieces, moveNumber int) Phase {
	for _, phase := range slices.Backward(c.Phases) {
		if (phase.MaxPieces == 0 || pieces <= phase.MaxPieces) && moveNumber >= phase.FromMove {
			return phase
		}
	}
	return Phase{}
}

// Seats reports whether a member sits in the phase.
func (p Phase) Seats(member string) bool {
	return len(p.Members) == 0 || slices.Contains(p.Members, member)
}

func readPhases(top table, cfg Config) (phases []Phase) {
	tables := top.list("phase", "phase")
	switch {
	case len(tables) > maxPhases:
		top.fail("phase", "%d phases are more than the limit of %d", len(tables), maxPhases)
		return nil
	case len(tables) > 0 && cfg.Rules == Unchecked:
		top.fail("phase", "under rules = %q Quorum cannot count pieces or moves", Unchecked)
	}
	for i, values := range tables {
		phases = append(phases, readPhase(top.doc.table(fmt.Sprintf("phase %d: ", i+1), values), cfg))
	}
	return phases
}

func readPhase(t table, cfg Config) Phase {
	members := cfg.names()
	t.allow(phaseKeys, topKeys, "cannot change with the phase: put it at the top of the file")
	phase := Phase{
		MaxPieces: int(t.whole("max_pieces", fewestPieces, mostPieces)),
		FromMove:  int(t.whole("from_move", 1, maxMoveNumber)),
		Policy:    readPolicy(t, cfg),
		Master:    choose(t, "master", members, ""),
	}
	for _, word := range t.texts("members", fmt.Sprintf("[%q]", members[0])) {
		phase.Members = append(phase.Members, spell(t, "members", strings.TrimSpace(word), members))
	}
	switch {
	case phase.MaxPieces == 0 && phase.FromMove == 0:
		t.fail("max_pieces", "is missing: a phase needs max_pieces, from_move or both")
	case t.has("members") && len(phase.Members) == 0:
		t.fail("members", "is empty: name at least one, or leave it out for all")
	case phase.Master != "" && !phase.Seats(phase.Master):
		t.fail("master", "%q is not among the phase's members", phase.Master)
	case cfg.onStandby(phase.Master) && len(phase.Members) == 0:
		t.fail("master", "%q is on standby: list it in the phase's members to give it a vote", phase.Master)
	}
	return phase
}
