// Package proxy is the committee: an engine that asks its members and plays what a policy picks.
//
// It is a facade. To follow one search, read search.go, and from there the packages below it.
package proxy

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/proxy/internal/options"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/round"
	"github.com/quorum/quorum/voters"
)

// ErrMemberFailed is in the error of a strict committee that has lost a member, or whose script has failed.
var ErrMemberFailed = round.ErrMemberFailed

// MemberError names the member that a strict committee has lost, and its fault.
type MemberError = round.MemberError

// introductionPatience is how long after their start members may take to declare their options,
// if someone is waiting for ours. GUIs wait twice as long.
const introductionPatience = 5 * time.Second

// Committee is an [engine.Engine] made of other engines.
//
// Each member has a goroutine of its own that starts it, keeps its options up to date, and
// restarts it when it fails. So a member that hangs holds up no call for long.
type Committee struct {
	env     Environment
	closed  context.Context
	close   context.CancelFunc
	closeMu sync.Mutex // orders new things to close before Close
	closing sync.WaitGroup

	// The caller's goroutine owns the rest.
	source    string // what was asked for at the start: a config's path, or empty to look for one
	fromFile  bool   // the config was read here, and not handed in
	config    config.Config
	policies  *policy.Set
	broken    error // why there is no config
	startedAt time.Time
	seats     []*seat
	team      *host.Team
	standIn   *member.Member // nil until it may be needed
	options   options.Values
	game      position.Game
	scales    *scale.Map
	log       *voteLog
	tables    tables
	book      openingBook
	chance    *rand.Rand
	opponent  opponent
}

// New starts a committee. Its members start in the background.
func New(cfg config.Config, env Environment) *Committee {
	c := newCommittee(cfg.Path, env)
	c.load(cfg, policy.Load(cfg))
	return c
}

// Open starts the committee that [Environment.Load] finds. If that fails, it returns the error
// and a committee all the same: one that repeats the error to its user, and plays the
// fallback's moves until the option "Config File" names a good file.
func Open(path string, env Environment) (*Committee, error) {
	c := newCommittee(path, env)
	cfg, err := env.Load(path)
	if err != nil {
		cfg = config.Config{Rules: config.Chess}
	}
	c.load(cfg, policy.Load(cfg))
	c.broken, c.fromFile = err, true
	c.remind()
	return c, err
}

func newCommittee(source string, env Environment) *Committee {
	c := &Committee{env: env, source: source, log: &voteLog{}}
	c.closed, c.close = context.WithCancel(context.Background())
	return c
}

// load replaces the members with those of cfg.
func (c *Committee) load(cfg config.Config, policies *policy.Set) {
	for _, s := range c.seats {
		s.dismiss()
	}
	c.config, c.broken, c.startedAt, c.team = cfg, nil, time.Now(), new(host.Team)
	if c.policies = policies; policies.Err() != nil {
		c.env.say("%v", policies.Err())
	}
	c.resetGame()
	c.chance = rand.New(rand.NewPCG(uint64(*cmp.Or(cfg.Seed, new(rand.Int64()))), 0))
	c.seats = make([]*seat, len(cfg.Members()))
	calibrations := map[string]voters.Scale{}
	for i, entry := range cfg.Members() {
		c.seats[i], calibrations[entry.Name] = &seat{entry: entry}, entry.Scale
	}
	c.scales = scale.NewMap(calibrations)
	c.configure()
	c.openLog()
	c.openTables()
	c.openBook()
}

// rules are those of the game that is being played.
func (c *Committee) rules() config.Rules {
	return c.options.Rules(c.config)
}

// resetGame forgets the position, since the rules may have changed.
func (c *Committee) resetGame() {
	c.game = position.Game{Unchecked: c.rules() == config.Unchecked, TwoSides: c.config.Rules == config.Chess, Chess960: c.options.Chess960()}
}

// own has Close call end, unless the returned function has had it called in the background before.
func (c *Committee) own(end func()) (release func()) {
	c.closeMu.Lock()
	defer c.closeMu.Unlock()
	if c.closed.Err() != nil {
		end()
		return func() {}
	}
	held, release := context.WithCancel(c.closed)
	c.closing.Go(func() {
		<-held.Done()
		end()
	})
	return release
}

func (c *Committee) remind() {
	if c.broken != nil {
		c.env.say("%v", c.broken)
	}
}

// Identity implements engine.Engine. It waits to hear the members' options, but only a few
// seconds if [Environment.Impatient] is set.
func (c *Committee) Identity() engine.Identity {
	c.awaitIntroductions(introductionPatience)
	return engine.Identity{Name: "Quorum", Author: "the Quorum authors", Options: c.describe().Declared()}
}

// Ready implements engine.Engine. It waits for members that are loading: for the whole of their
// load, unless [Environment.Impatient] is set.
func (c *Committee) Ready(ctx context.Context) error {
	c.remind()
	if c.mayFallBack() {
		_ = c.startStandIn().AwaitReady(ctx) // Whatever fails here shows again in its search.
	}
	return c.awaitMembers(ctx)
}

// NewGame implements engine.Engine.
func (c *Committee) NewGame(context.Context) error {
	for _, s := range c.seats {
		s.NewGame()
	}
	c.log.newGame()
	c.opponent = opponent{}
	return nil
}

// CheckPosition says what is wrong with a position, if anything.
func (c *Committee) CheckPosition(position engine.Position) error {
	return c.game.Set(position)
}

// MemberCPU is the processor time that one member has used, over all of its restarts.
type MemberCPU struct {
	Name string
	CPU  time.Duration
}

// CPU returns what each member has used, in the order of the config file.
func (c *Committee) CPU() []MemberCPU {
	used := make([]MemberCPU, len(c.seats))
	for i, s := range c.seats {
		used[i] = MemberCPU{Name: s.entry.Name, CPU: s.earlierCPU + s.CPU()}
	}
	return used
}

// Close implements engine.Engine, and may come during any call. When it returns, no member is left.
func (c *Committee) Close() error {
	c.closeMu.Lock()
	c.close()
	c.closeMu.Unlock()
	c.closing.Wait()
	c.tables.replace(nil)
	if c.env.Fallback == nil {
		return nil
	}
	if err := c.env.Fallback.Close(); err != nil {
		return fmt.Errorf("closing the fallback: %w", err)
	}
	return nil
}
