package proxy

import (
	"slices"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/round"
	"github.com/quorum/quorum/voters"
)

// opponent is how well the human member has foreseen the opponent's moves in one game.
type opponent struct {
	game     engine.Position
	evidence map[int]float64 // by the move's place in the game
}

// follow goes on to a position, and forgets the moves that do not lead to it: those that were taken back, or only pondered on.
func (o *opponent) follow(next engine.Position) {
	shared := 0
	for o.game.FEN == next.FEN && shared < min(len(o.game.Moves), len(next.Moves)) && o.game.Moves[shared] == next.Moves[shared] {
		shared++
	}
	for ply := shared; ply < len(o.game.Moves); ply++ {
		delete(o.evidence, ply)
	}
	o.game = next
}

// observe notes the evidence of the game's last move.
func (o *opponent) observe(evidence float64) {
	if o.evidence == nil {
		o.evidence = map[int]float64{}
	}
	o.evidence[len(o.game.Moves)-1] = evidence
}

// foreseeable reports whether the model fits the side that moved last.
func (o *opponent) foreseeable() bool {
	var evidence []float64
	for ply := len(o.game.Moves) - 1; ply >= 0; ply -= 2 {
		evidence = append(evidence, o.evidence[ply])
	}
	slices.Reverse(evidence)
	return voters.Fits(evidence)
}

// seatHuman gives a round the human member, if there is one and the game is chess.
func (c *Committee) seatHuman(setup *round.Setup) {
	if c.config.Human == nil || setup.Root.Game() == nil {
		return
	}
	setup.Human = new(c.seats[len(c.seats)-1].present())
	if c.opponent.follow(setup.Request.Position); c.options.FacesComputer() {
		setup.Doubt = voters.Computer
	} else if !c.opponent.foreseeable() {
		setup.Doubt = voters.Misfit
	}
}
