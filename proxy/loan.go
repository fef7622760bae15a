package proxy

import (
	"cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/proof"
	"github.com/quorum/quorum/proxy/internal/round"
)

// Loan is what it takes to run an infinite analysis in a store, in the committee's place and with its
// members. It ends at the next call to the committee.
type Loan struct {
	// Config is as the GUI has amended it, and has only the members that can take part.
	Config config.Config
	// Members are those, by name. They have the GUI's options, and may still be starting.
	Members map[string]*member.Member
	// Position is legal, and has a legal move.
	Position engine.Position
	// Moves are the legal ones among those that the GUI has asked about.
	Moves   []board.Move
	MultiPV int
	ShowWDL bool
	// Spell writes a line as the GUI does, and cuts it where the game ends.
	Spell func([]engine.Move) []engine.Move
}

// Lend returns the loan for a request, without waiting for any member. There is one only for an infinite
// analysis of chess at full strength, with an analysis file, and with a member that has not failed.
func (c *Committee) Lend(req engine.Request) (loan Loan, lent bool) {
	file := cmp.Or(c.options.AnalysisFile(), c.config.AnalysisFile)
	if file == "" || !req.Limits.Infinite || req.Limits.Ponder || c.rules() != config.Chess || c.options.Limited() || c.game.Set(req.Position) != nil {
		return loan, false
	}
	c.catchUp()
	root := c.takeRoot(req)
	// A tree ends where the result is certain, and members can still show how it comes about.
	if proved := c.prove(root); root.Game().Outcome() != board.Ongoing || proved.Moves != nil || proved.Highest == proof.Mates {
		return loan, false
	}
	loan = Loan{
		Config: c.config, Members: map[string]*member.Member{},
		Moves: root.Moves(), MultiPV: c.options.MultiPV(), ShowWDL: c.options.ShowWDL(), Spell: root.Line,
	}
	loan.Position, _, _ = root.Question(true) // Only an engine without Chess960 is refused.
	loan.Config.AnalysisFile, loan.Config.Syzygy, loan.Config.Engines = file, c.tableFolders(), nil

	attending, master := c.attend(config.Phase{}, true)
	var able []round.Member
	for i, m := range c.describe().Members[:len(attending)] {
		_, plays960 := m.Identity.Option(member.Chess960)
		failed := attending[i].Status.Fault != nil
		if failed && c.config.Strict {
			return loan, false
		}
		if !failed && attending[i].Role != round.SitsOut && (plays960 || !m.Known || !root.Needs960()) {
			able, loan.Members[m.Name] = append(able, attending[i]), c.seats[i].Member
			loan.Config.Engines = append(loan.Config.Engines, c.options.Amend(m))
		}
	}
	if len(able) == 0 {
		return loan, false
	}
	loan.Config.Master = able[findMaster(able, attending[master].Name)].Name
	return loan, true
}
