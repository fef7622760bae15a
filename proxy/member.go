package proxy

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// How long the committee waits for a member to get ready. After that it plays on without it,
// and the member joins in when it can.
const (
	loadPatience    = 20 * time.Second // at the start, and after an option changes
	newGamePatience = 2 * time.Second
	restartPatience = time.Second
)

// member is the committee's side of one engine: what it should do, and how it is. The
// goroutine in supervisor.go makes the engine follow, so no method here waits for the engine,
// except awaitReady.
type member struct {
	env        Environment
	config     config.Config
	spec       config.Engine
	wake       chan struct{}
	introduced chan struct{} // closed when the first start has succeeded or failed

	mu       sync.Mutex
	identity *engine.Identity // from the latest start that succeeded
	process  host.Member      // nil while it is down
	spentCPU time.Duration    // by earlier processes
	fault    error            // why it went down; nil again once it is ready
	down     bool             // no process is running or starting

	wishes  wishes
	chores  chores
	settled chan struct{} // closed when the chores are done or it goes down; then nil
	due     time.Time     // when patience with the chores ends

	next, current *task
}

// chores are what an engine must do before it searches.
type chores struct {
	options bool
	newGame bool
	buttons []string
}

func newMember(env Environment, cfg config.Config, spec config.Engine) *member {
	m := &member{env: env, config: cfg, spec: spec, wake: make(chan struct{}, 1), introduced: make(chan struct{})}
	m.assign(loadPatience, func(c *chores) { c.options = true })
	return m
}

// wish changes the options that the engine should have.
func (m *member) wish(w wishes) {
	m.mu.Lock()
	unchanged := m.wishes.equal(w)
	m.wishes = w
	m.mu.Unlock()
	if !unchanged {
		m.assign(loadPatience, func(c *chores) { c.options = true })
	}
}

func (m *member) newGame() {
	m.assign(newGamePatience, func(c *chores) { c.newGame = true })
}

func (m *member) press(button string) {
	m.assign(loadPatience, func(c *chores) { c.buttons = append(c.buttons, button) })
}

func (m *member) assign(patience time.Duration, add func(*chores)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.down {
		return // A new process gets every option, and has no game to forget.
	}
	add(&m.chores)
	now := time.Now()
	if m.settled == nil {
		m.settled, m.due = make(chan struct{}), now.Add(patience)
	} else if m.fault == nil && now.Before(m.due) && m.due.Before(now.Add(patience)) {
		m.due = now.Add(patience)
	}
	m.signal()
}

func (m *member) signal() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// awaitReady waits until the chores are done, or patience ends. It returns the member's fault.
func (m *member) awaitReady(ctx, closed context.Context) (fault error) {
	m.mu.Lock()
	settled, due := m.settled, m.due
	m.mu.Unlock()
	if settled != nil {
		select {
		case <-settled:
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
		case <-closed.Done():
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.fault
}

// standing is how a member is placed for a round.
type standing struct {
	// down is why it cannot take part, or nil.
	down error
	// unready says that it is restarting, or loading for longer than anyone will wait.
	unready bool
	// busy says that it is slow to give up an earlier search.
	busy bool
}

func (m *member) standing(now time.Time) standing {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.down {
		return standing{down: m.fault}
	}
	s := standing{unready: m.fault != nil || m.settled != nil && now.After(m.due)}
	if m.current != nil {
		m.current.read(func(p *progress) {
			s.busy = p.ended.IsZero() && !p.stopped.IsZero() && now.Sub(p.stopped) > stopPatience
		})
	}
	return s
}

// ask gives the member a task, in place of any that it has not begun.
func (m *member) ask(t *task) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.down {
		t.fail(m.fault)
		return
	}
	m.next = t
	m.signal()
}

// option finds an option that the engine has declared. It is not found before the handshake.
func (m *member) option(name string) (engine.Option, bool) {
	identity, _ := m.introduction()
	return identity.Option(name)
}

func (m *member) introduction() (identity engine.Identity, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.identity == nil {
		return identity, false
	}
	return *m.identity, true
}

func (m *member) cpu() time.Duration {
	m.mu.Lock()
	process, spent := m.process, m.spentCPU
	m.mu.Unlock()
	if process == nil {
		return spent
	}
	return spent + process.CPU()
}

func (m *member) strictError(fault error) error {
	return fmt.Errorf("%w: %s %w", ErrMemberFailed, m.spec.Name, fault)
}
