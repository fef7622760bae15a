// Package proxy is the committee: an engine that asks its members and plays what a policy picks.
//
// To follow one search, read committee.go, then clock.go for its time, round.go for its vote,
// member.go for a member's part in it, and stream.go for what the GUI is shown.
package proxy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
)

// ErrMemberFailed is in the error of a strict committee that has lost a member.
var ErrMemberFailed = errors.New("a member failed, and the committee is strict")

var errClosed = errors.New("the committee is closed")

// Committee is an [engine.Engine] made of other engines.
//
// No method but Identity, Ready and Search waits for a member: each member has a goroutine of
// its own that starts it, keeps its options up to date, and restarts it when it fails.
type Committee struct {
	env     Environment
	closed  context.Context
	close   context.CancelFunc
	spawnMu sync.Mutex // orders new goroutines before Close
	running sync.WaitGroup

	// The caller's goroutine owns the rest.
	source   string // what was asked for at the start: a config's path, or empty to look for one
	config   config.Config
	broken   error // why there is no config
	members  []*member
	dismiss  context.CancelFunc // ends the members and the vote log
	seatedAt time.Time
	options  options
	game     game
	log      *voteLog
	fallback fallback
}

// New starts a committee. Its members start in the background.
func New(cfg config.Config, env Environment) *Committee {
	c := newCommittee(cfg.Path, env)
	c.convene(cfg)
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
	c.convene(cfg)
	c.broken = err
	c.remind()
	return c, err
}

func newCommittee(source string, env Environment) *Committee {
	c := &Committee{env: env, source: source, dismiss: func() {}, fallback: fallback{engine: env.Fallback}}
	c.closed, c.close = context.WithCancel(context.Background())
	return c
}

// convene replaces the members with those of cfg.
func (c *Committee) convene(cfg config.Config) {
	c.dismiss()
	var term context.Context
	term, c.dismiss = context.WithCancel(c.closed)
	c.config, c.broken, c.members, c.seatedAt = cfg, nil, nil, time.Now()
	c.game = game{unchecked: cfg.Rules == config.Unchecked}

	for _, spec := range cfg.Engines {
		c.members = append(c.members, newMember(c.env, cfg, spec))
	}
	c.shareOptions()
	for _, m := range c.members {
		c.spawn(func() { m.supervise(term) })
	}
	log := newVoteLog(cfg.Log, c.env.say)
	c.log = log
	c.spawn(func() {
		<-term.Done()
		log.close()
	})
}

// spawn runs work in a goroutine that Close waits for. Work must end when c.closed does.
func (c *Committee) spawn(work func()) {
	c.spawnMu.Lock()
	defer c.spawnMu.Unlock()
	if c.closed.Err() != nil {
		work()
		return
	}
	c.running.Go(work)
}

func (c *Committee) remind() {
	if c.broken != nil {
		c.env.say("%v", c.broken)
	}
}

// Identity implements engine.Engine. It waits a few seconds at most to hear the members' options.
func (c *Committee) Identity() engine.Identity {
	return engine.Identity{Name: "Quorum", Author: "the Quorum authors", Options: c.declaredOptions()}
}

// Ready implements engine.Engine. It waits for members that are loading, but not for ever.
func (c *Committee) Ready(ctx context.Context) error {
	c.remind()
	if c.mayFallBack() {
		c.fallback.prepare(ctx)
	}
	for _, m := range c.members {
		if fault := m.awaitReady(ctx, c.closed); fault != nil && c.config.Strict {
			return m.strictError(fault)
		}
	}
	return nil
}

// NewGame implements engine.Engine.
func (c *Committee) NewGame(context.Context) error {
	for _, m := range c.members {
		m.newGame()
	}
	c.log.newGame()
	return nil
}

// CheckPosition says what is wrong with a position, if anything.
func (c *Committee) CheckPosition(position engine.Position) error {
	return c.game.set(position)
}

// Search implements engine.Engine. Its last reports are the vote and the winner's line.
func (c *Committee) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	start := time.Now()
	c.remind()
	if err := c.game.set(req.Position); err != nil {
		return engine.Result{}, err
	}
	root := c.game.root(c.options.chess960(), req.Limits.SearchMoves)
	if root.over() {
		req.Report(root.verdict())
		return engine.Result{}, nil
	}
	if c.options.gameIs960 != root.needs960 {
		c.options.gameIs960 = root.needs960
		c.shareOptions()
	}

	r := c.newRound(req, root, start)
	defer r.dismiss()
	result, err := r.run(ctx)
	if err == nil {
		c.log.record(r, result)
	}
	return result, err
}

func (c *Committee) mayFallBack() bool {
	return c.fallback.engine != nil && !c.config.Strict && c.config.Rules == config.Chess
}

// MemberCPU is the processor time that one member has used, over all of its restarts.
type MemberCPU struct {
	Name string
	CPU  time.Duration
}

// CPU returns what each member has used, in the order of the config file.
func (c *Committee) CPU() []MemberCPU {
	used := make([]MemberCPU, len(c.members))
	for i, m := range c.members {
		used[i] = MemberCPU{Name: m.spec.Name, CPU: m.cpu()}
	}
	return used
}

// Close implements engine.Engine, and may come during any call. When it returns, no member is left.
func (c *Committee) Close() error {
	c.spawnMu.Lock()
	c.close()
	c.spawnMu.Unlock()
	c.running.Wait()
	if c.env.Fallback == nil {
		return nil
	}
	if err := c.env.Fallback.Close(); err != nil {
		return fmt.Errorf("closing the fallback: %w", err)
	}
	return nil
}
