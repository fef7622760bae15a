// Package member runs one engine under supervision: it starts it, readies it, holds its searches
// to their limits, restarts it when it fails, and stops it. Every command runs engines through it,
// so the habits of real engines end here.
//
// A [Member] never makes its caller wait for the engine, as a committee needs. An [Engine] is the
// same with calls that block, for commands that do one thing at a time.
package member

import (
	"context"
	"sync"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// Spec says what to run.
type Spec struct {
	// Start starts the engine and shakes hands with it. The end of ctx abandons the start.
	Start func(ctx context.Context) (Process, error)
	// StartLimit is how long that may take. Zero means ten seconds.
	StartLimit time.Duration
	// Options are the user's. The engine must declare them.
	Options Settings
	// Defaults go to an engine that declares them, unless any other option says otherwise.
	Defaults Settings
	// Unlisted are options that are sent though the engine does not declare them.
	Unlisted Settings
	// Strict gives the engine one life, and makes it a fault if it does not take one of the user's options.
	Strict bool
	// KeepsLimits says that the engine is a committee, whose depth and nodes are not one search's.
	KeepsLimits bool
	// Notify, if set, shows the user a message that reads on from the engine's name.
	// It is called from any goroutine, and must not block.
	Notify func(message string)
}

// Process is a running engine: a host.Member, or any engine whose Close ends a call that hangs.
type Process = engine.Engine

// Member is an engine and the goroutine that supervises it. Its methods say what the engine
// should do, and may be called from any goroutine.
type Member struct {
	spec       Spec
	wake       chan struct{}
	introduced chan struct{}
	close      context.CancelFunc
	closed     chan struct{}

	mu       sync.Mutex
	identity *engine.Identity // from the latest start that succeeded
	process  Process          // nil while it is down
	spentCPU time.Duration    // by earlier processes
	status   Status
	options  Options
	todo     preparation
	prepared chan struct{} // closed when it is ready or down; then nil

	next, current *Search
}

// preparation is what an engine must do before it searches.
type preparation struct {
	options bool
	newGame bool
	buttons []string
}

// Status is how a member is at one moment.
type Status struct {
	// Fault is why it last failed. It is nil again once the member is ready.
	Fault error
	// Down says that no process is running or starting.
	Down bool
	// Preparing is when it began to get ready, or zero if it is ready or down.
	Preparing time.Time
	// Loading says that it prepares for more than a new game, which may take minutes.
	Loading bool
	// Stopping is when it was told to end a search that it has not ended yet, or zero.
	Stopping time.Time
}

// Start starts a member in the background. It must be closed.
func Start(spec Spec, options Options) *Member {
	m := &Member{spec: spec, options: options, wake: make(chan struct{}, 1), introduced: make(chan struct{}), closed: make(chan struct{})}
	m.prepare(func(todo *preparation) { todo.options = true })
	var ctx context.Context
	ctx, m.close = context.WithCancel(context.Background())
	go newSupervisor(m).run(ctx)
	return m
}

// Configure changes the options that the engine should have. It gets them as soon as it is idle.
func (m *Member) Configure(options Options) {
	m.mu.Lock()
	unchanged := m.options.equal(options)
	m.options = options
	m.mu.Unlock()
	if !unchanged {
		m.prepare(func(todo *preparation) { todo.options = true })
	}
}

// NewGame has the engine forget what earlier searches learned.
func (m *Member) NewGame() {
	m.prepare(func(todo *preparation) { todo.newGame = true })
}

// Press presses one of the engine's buttons.
func (m *Member) Press(button string) {
	m.prepare(func(todo *preparation) { todo.buttons = append(todo.buttons, button) })
}

func (m *Member) prepare(add func(*preparation)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.status.Down {
		return // A new process gets every option, and has no game to forget.
	}
	add(&m.todo)
	m.beginPreparing()
	notify(m.wake)
}

// beginPreparing notes that there is something to do. The caller holds the lock.
func (m *Member) beginPreparing() {
	if m.prepared == nil {
		m.prepared, m.status.Preparing = make(chan struct{}), time.Now()
	}
	m.status.Loading = m.status.Loading || m.todo.options || len(m.todo.buttons) > 0
}

// endPreparing releases whoever waits for the member. The caller holds the lock.
func (m *Member) endPreparing() {
	if m.prepared != nil {
		close(m.prepared)
	}
	m.prepared, m.status.Preparing, m.status.Loading = nil, time.Time{}, false
}

// AwaitReady waits until the member is ready or down, or ctx ends. It returns the member's fault.
func (m *Member) AwaitReady(ctx context.Context) error {
	m.mu.Lock()
	prepared := m.prepared
	m.mu.Unlock()
	if prepared != nil {
		select {
		case <-prepared:
		case <-ctx.Done():
		}
	}
	return m.Status().Fault
}

// Introduced is closed when the first start has succeeded or failed.
func (m *Member) Introduced() <-chan struct{} {
	return m.introduced
}

// Identity returns what the engine has declared. That is not known before its first handshake.
func (m *Member) Identity() (identity engine.Identity, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.identity == nil {
		return identity, false
	}
	return *m.identity, true
}

// Status says how the member is.
func (m *Member) Status() Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	status := m.status
	if m.current != nil {
		if search := m.current.Snapshot(); search.Ended.IsZero() {
			status.Stopping = search.Stopped
		}
	}
	return status
}

// Run gives the member a job, in place of any that it has not begun.
func (m *Member) Run(job Job) *Search {
	search := newSearch(job, m.spec.KeepsLimits)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.status.Down {
		search.fail(m.status.Fault)
		return search
	}
	m.next = search
	notify(m.wake)
	return search
}

// CPU is the processor time that the engine has used, over all of its restarts.
func (m *Member) CPU() time.Duration {
	m.mu.Lock()
	process, spent := m.process, m.spentCPU
	m.mu.Unlock()
	return spent + cpu(process)
}

// Close ends the engine, whatever it is doing, and returns when it is gone.
func (m *Member) Close() {
	m.close()
	<-m.closed
}

// notify wakes whoever waits on c, now or when it next looks.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
