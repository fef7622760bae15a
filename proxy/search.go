package proxy

import (
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/proof"
	"github.com/quorum/quorum/proxy/internal/round"
	"github.com/quorum/quorum/voters"
)

// noThread is why a native member sits out that could otherwise play.
const noThread = "no thread is left for it"

// maxChance keeps a vote's chance to what every reader of JSON holds exactly.
const maxChance = 1 << 53

// Search implements engine.Engine. Its last reports are the vote and the winner's line.
func (c *Committee) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	began := time.Now()
	c.remind()
	if err := c.game.Set(req.Position); err != nil {
		return engine.Result{}, err
	}
	if err := c.awaitPlayer(); err != nil {
		return engine.Result{}, err
	}
	root := c.takeRoot(req)
	if c.env.HearAll {
		if err := c.awaitMembers(ctx); err != nil {
			return engine.Result{}, err
		}
		began = time.Now()
	}

	setup := c.setUp(req, root, began)
	outcome, err := round.Run(ctx, setup)
	if outcome.Vote != nil {
		c.log.record(setup, outcome)
	}
	if setup.Human != nil {
		c.opponent.note(root, outcome)
	}
	return outcome.Result, err
}

// takeRoot returns the position that has been set, and has members play Chess960 if it needs that.
func (c *Committee) takeRoot(req engine.Request) *position.Root {
	root := c.game.Root(req.Limits.SearchMoves)
	if c.options.Needs960 != root.Needs960() {
		c.options.Needs960 = root.Needs960()
		c.configure()
	}
	return root
}

// setUp prepares a round from the file's keys, overridden by the phase of the game, overridden by the GUI.
// At a limited strength there are no phases, proofs or policy to improve on the master's move.
func (c *Committee) setUp(req engine.Request, root *position.Root, began time.Time) round.Setup {
	limited := c.limited()
	var phase config.Phase
	if game := root.Game(); game != nil && !limited {
		phase = c.config.PhaseAt(game.Position().Occupied().Count(), game.Position().FullmoveNumber())
	}
	setup := round.Setup{
		Request: req, Began: began, Root: root, Limited: limited, Closed: c.closed.Done(),
		Parallel: c.config.Parallel, Strict: c.config.Strict, HearAll: c.env.HearAll, Overhead: c.options.Overhead(),
		MultiPV: c.options.MultiPV(), ShowWDL: c.options.ShowWDL(), Scales: c.scales, Chance: c.chance.Uint64N(maxChance),
	}
	setup.Members, setup.Master = c.attend(phase, c.env.HearAll || req.Limits.Infinite)

	if limited {
		setup.Proof, setup.Policy, setup.Voter = proof.None(), voters.Master, voters.New(voters.Master, nil)
	} else {
		setup.Proof = c.prove(root)
		c.seatVoter(&setup, c.policyIn(phase))
		c.seatHuman(&setup)
	}
	if !c.env.HearAll && !req.Limits.Infinite {
		setup.Book = c.lookUp(root)
	}
	if c.env.HearAll {
		setup.Voter = voters.HearAll(setup.Voter)
	}
	if c.mayFallBack() {
		setup.StandIn = func(job member.Job) round.Search { return c.startStandIn().Run(job) }
	}
	return setup
}

// attend returns the members that sit in a phase, each with its role, and the index of the master.
func (c *Committee) attend(phase config.Phase, analysis bool) (members []round.Member, master int) {
	for _, s := range c.seats[:len(c.config.Engines)] {
		m := s.present()
		m.Weight = c.options.Weight(s.entry)
		switch standby := s.Standby && !slices.Contains(phase.Members, m.Name); {
		case s.Absence != "":
			m.Role, m.Absence = round.SitsOut, s.Absence
		case standby && analysis:
			m.Role = round.Adviser
		case standby:
			m.Role = round.Standby
		case s.NoThread && !c.env.HearAll:
			m.Role, m.Absence = round.SitsOut, noThread
		}
		members = append(members, m)
	}
	// If the phase's members are all down, the others are better than none.
	absent := func(m round.Member) bool { return !phase.Seats(m.Name) }
	if slices.ContainsFunc(members, func(m round.Member) bool { return !absent(m) && !m.Status.Down && mayLead(m) }) {
		members = slices.DeleteFunc(members, absent)
	}

	master = findMaster(members, c.options.Master(), phase.Master, c.config.Master)
	if len(members) > 0 && members[master].Role != round.Voter {
		// A master always votes. If it had no thread, it takes that of a member that had one.
		if i := slices.IndexFunc(members, holdsNativeThread); i >= 0 && members[master].Absence == noThread {
			members[i].Role, members[i].Absence = round.SitsOut, noThread
		}
		members[master].Role = round.Voter
	}
	return members, master
}

// present returns the member as it is when a round begins.
func (s *seat) present() round.Member {
	status := s.Status()
	return round.Member{
		Engine: s.entry, Status: status, Due: due(status), Teammate: s.Teammate, Lines: s.Lines, OneLine: s.OneLine, Habits: &s.habits,
		Run: func(job member.Job) round.Search { return s.Run(job) },
	}
}

// findMaster returns the first of the named members that may lead, or else the first that has a vote.
func findMaster(members []round.Member, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(members, func(m round.Member) bool { return m.Name == name && mayLead(m) }); i >= 0 {
			return i
		}
	}
	if i := slices.IndexFunc(members, func(m round.Member) bool { return m.Role == round.Voter }); i >= 0 {
		return i
	}
	return max(slices.IndexFunc(members, mayLead), 0)
}

func mayLead(m round.Member) bool {
	return m.Role != round.SitsOut || m.Absence == noThread
}

func holdsNativeThread(m round.Member) bool {
	return m.Role == round.Voter && m.Plugin == config.BuiltinPlugin
}
