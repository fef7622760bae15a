package proxy

import (
	"maps"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/round"
	"github.com/quorum/quorum/voters"
)

// opponent is how well the human member has foreseen the opponent's moves in one game.
type opponent struct {
	// evidence is filed under the ply that the move led to.
	evidence map[int]float64
	// toMove is the position after the committee's latest move, or nil.
	toMove *position.Root
}

// seatHuman gives a round the human member, if there is one and the game is chess.
func (c *Committee) seatHuman(setup *round.Setup) {
	if c.config.Human == nil || setup.Root.Game() == nil {
		return
	}
	setup.Human = new(c.seats[len(c.seats)-1].present())
	setup.Before, setup.Last = c.opponent.lastMove(setup.Root)
	if c.options.FacesComputer() {
		setup.Doubt = voters.Computer
	} else if !voters.Fits(c.opponent.evidenceBefore(plyOf(setup.Root))) {
		setup.Doubt = voters.Misfit
	}
}

// plyOf counts a position's half-moves from some start, however much of the game the GUI has sent.
func plyOf(root *position.Root) int {
	at := root.Game().Position()
	if at.SideToMove() == board.Black {
		return 2*at.FullmoveNumber() + 1
	}
	return 2 * at.FullmoveNumber()
}

// lastMove returns the move that led to a position, and where it was played, if that is known.
// Some GUIs send only a FEN.
func (o *opponent) lastMove(root *position.Root) (*position.Root, engine.Move) {
	if before, last := root.Before(); before != nil || o.toMove == nil {
		return before, last
	}
	for _, move := range o.toMove.Moves() {
		if after := o.toMove.Game().Position().After(move); after.Key() == root.Game().Position().Key() {
			return o.toMove, o.toMove.Spell(move)
		}
	}
	return nil, engine.NoMove
}

// evidenceBefore returns that of the same side's earlier moves, in their order. It forgets any
// later ones: they were taken back, or only pondered on.
func (o *opponent) evidenceBefore(ply int) (evidence []float64) {
	for _, earlier := range slices.Sorted(maps.Keys(o.evidence)) {
		if earlier >= ply {
			delete(o.evidence, earlier)
		} else if (ply-earlier)%2 == 0 {
			evidence = append(evidence, o.evidence[earlier])
		}
	}
	return evidence
}

// note keeps what a round with the human member has shown.
func (o *opponent) note(root *position.Root, outcome round.Outcome) {
	if o.evidence == nil {
		o.evidence = map[int]float64{}
	}
	if outcome.Evidence != nil {
		o.evidence[plyOf(root)] = *outcome.Evidence
	}
	if outcome.Move != engine.NoMove && !outcome.Pondering {
		o.toMove = root.After(outcome.Move)
	}
}
