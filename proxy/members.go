package proxy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/proxy/internal/options"
	"github.com/quorum/quorum/proxy/internal/round"
)

// How long a GUI is kept waiting for a member to get ready. After that the committee plays on
// without it, and the member joins in when it can.
const (
	loadPatience    = 6500 * time.Millisecond // python-chess gives up on "isready" at 10 s
	newGamePatience = 2 * time.Second
	restartPatience = time.Second
)

// standInHash is the stand-in's hash table in MB: small, since it is nearly always idle.
const standInHash = "4"

// seat is a member's place in the committee.
type seat struct {
	*member.Member
	options.Assignment
	entry      config.Engine
	habits     round.Habits
	known      bool          // its options were known when it got its assignment
	earlierCPU time.Duration // before it moved to another process
	dismiss    func()
}

// describe returns the members as package options needs them.
func (c *Committee) describe() options.Committee {
	members := make([]options.Member, len(c.seats))
	for i, s := range c.seats {
		if members[i].Engine = s.entry; s.Member != nil {
			members[i].Identity, members[i].Known = s.Identity()
		}
	}
	return options.Committee{Config: c.config, Members: members}
}

// configure tells every member what the GUI's options mean for it. It starts those that do not
// run yet, and again those that join or leave the native members' shared process.
func (c *Committee) configure() {
	described := c.describe()
	for i, assignment := range c.options.Assign(described) {
		s := c.seats[i]
		moves := s.Member != nil && s.Teammate != assignment.Teammate
		s.Assignment, s.known = assignment, described.Members[i].Known
		if moves {
			s.earlierCPU += s.CPU()
			s.dismiss()
		}
		if s.Member == nil || moves {
			s.Member = member.Start(roster.Spec(c.config, s.entry, c.starter(s.Teammate), c.env.Notify), s.Options)
			s.dismiss = c.own(s.Close)
		}
		s.Configure(s.Options)
	}
}

// catchUp configures the members again if one has declared its options since the last time.
func (c *Committee) catchUp() {
	for _, s := range c.seats {
		if _, known := s.Identity(); known && !s.known {
			c.configure()
			return
		}
	}
}

func (c *Committee) starter(teammate bool) roster.Starter {
	if !teammate {
		return c.env.Start
	}
	team := c.team
	return func(ctx context.Context, cfg config.Config, entry config.Engine) (host.Member, error) {
		return c.env.startIn(ctx, team, cfg, entry)
	}
}

// awaitIntroductions waits until every member has declared its options or failed to start.
func (c *Committee) awaitIntroductions(patience time.Duration) {
	var impatience <-chan time.Time
	if c.env.Impatient {
		impatience = time.After(time.Until(c.startedAt.Add(patience)))
	}
	for _, s := range c.seats {
		select {
		case <-s.Introduced():
		case <-impatience:
			return
		}
	}
}

// limited reports whether the GUI has limited the strength, and a member can keep to that.
func (c *Committee) limited() bool {
	return slices.ContainsFunc(c.seats, func(s *seat) bool { return s.Limit != "" })
}

// awaitPlayer looks for a member that plays the GUI's game at the GUI's strength. If there is
// none, it waits for those that are starting to say what they can do.
func (c *Committee) awaitPlayer() error {
	nobody := func() bool {
		return len(c.seats) > 0 && !slices.ContainsFunc(c.seats, func(s *seat) bool { return s.Absence == "" })
	}
	if c.catchUp(); nobody() || c.options.Limited() != c.limited() {
		c.awaitIntroductions(introductionPatience)
		c.catchUp()
	}
	if nobody() {
		return fmt.Errorf("no member plays %s: set %s to another game", cmp.Or(c.options.Variant(), "chess"), member.Variant)
	}
	if c.options.Limited() != c.limited() {
		c.env.say(options.NobodyLimits)
	}
	return nil
}

// awaitMembers waits for the members to get ready, and fails if a strict committee has lost one.
func (c *Committee) awaitMembers(ctx context.Context) error {
	c.catchUp()
	latest := time.Now().Add(loadPatience)
	for _, s := range c.seats {
		waiting, cancel := ctx, func() {}
		if due := due(s.Status()); c.env.Impatient && !due.IsZero() {
			waiting, cancel = context.WithTimeout(ctx, min(time.Until(due), time.Until(latest)))
		}
		fault := s.AwaitReady(waiting)
		if cancel(); fault != nil && c.config.Strict {
			return MemberError{Member: s.entry.Name, Err: fault}
		}
	}
	return nil
}

// due returns when a member that is getting ready is no longer waited for, or zero if it is not.
func due(status member.Status) time.Time {
	switch {
	case status.Preparing.IsZero():
		return time.Time{}
	case status.Fault != nil:
		return status.Preparing.Add(restartPatience)
	case status.Loading:
		return status.Preparing.Add(loadPatience)
	default:
		return status.Preparing.Add(newGamePatience)
	}
}

func (c *Committee) mayFallBack() bool {
	return c.env.Fallback != nil && !c.config.Strict && c.rules() == config.Chess
}

// startStandIn returns the fallback as a member, which it starts at the first call.
func (c *Committee) startStandIn() *member.Member {
	offered := member.Settings{{Name: member.Hash, Value: standInHash}, {Name: member.Chess960, Value: "true"}}
	settings := member.Options{Offered: append(offered, c.options.Strength()...)}
	if c.standIn == nil {
		spec := member.Spec{Start: func(context.Context) (member.Process, error) { return borrowed{c.env.Fallback}, nil }}
		c.standIn = member.Start(spec, settings)
		c.own(c.standIn.Close)
	}
	c.standIn.Configure(settings)
	return c.standIn
}

// borrowed is an engine that outlasts a restart of the member that runs it.
type borrowed struct{ engine.Engine }

func (borrowed) Close() error { return nil }
