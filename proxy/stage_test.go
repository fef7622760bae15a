package proxy

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

const (
	ms    = time.Millisecond
	never = 1000 * time.Hour
)

// scene is a GUI's session with a committee of scripted members, on a fake clock.
type scene struct {
	// top holds the config's top-level keys. The members are named a, b, c and so on.
	top   string
	cast  []role
	steps []step
	// fails is the error that ends the session.
	fails error
}

// step is one write by the GUI, and what must follow. Semicolons part lines.
type step struct {
	send string
	// until is the start of the line to read up to; at is when it must come, if not zero.
	until string
	at    time.Duration
	// wait is how long to read instead.
	wait time.Duration
	// shows and hides are expressions that what was read must and must not match.
	shows, hides string
	// heard gives, for some members, an expression that all they were sent in this step must match.
	heard map[string]string
}

// role scripts a member.
type role struct {
	config  string   // its keys in the config file
	options []string // what follows "option name" in its handshake
	acts    []act    // one for each search; the last is repeated
	// after holds the acts that take their place in a position, by its last move.
	after map[engine.Move]act

	failedStarts int
	// starting is how long it takes to answer "uci", and loading how long to get ready.
	starting, loading time.Duration
	native            bool
}

// act scripts one search.
type act struct {
	info  string // what follows "info" in each of its reports, all made at the start
	later string // more, made after 100 ms
	// every is how often it repeats its first reports, if it does.
	every time.Duration
	move  string // what follows "bestmove"
	// after is when it answers. The default is at its movetime, or at once without one.
	after time.Duration
	// deaf is how long it takes to obey stop.
	deaf     time.Duration
	crash    bool
	declines bool
}

// plays is a member that always shows and plays one move.
func plays(move string, after time.Duration) role {
	return role{acts: []act{{info: "depth 5 score cp 10 pv " + move, move: move, after: after}}}
}

func does(acts ...act) role { return role{acts: acts} }

func (r role) with(config string, options ...string) role {
	r.config, r.options = config, options
	return r
}

// actor plays a role, through all of the member's restarts.
type actor struct {
	role
	mu               sync.Mutex
	heard            []string
	starts, searches int
}

func (a *actor) hear(lines []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.heard = append(a.heard, strings.Split(strings.TrimSpace(string(lines)), "\n")...)
}

func (a *actor) takeHeard() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	defer func() { a.heard = nil }()
	return strings.Join(a.heard, ";")
}

func (a *actor) start(ctx context.Context) (host.Member, error) {
	a.hear([]byte("uci"))
	select {
	case <-time.After(a.starting):
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if a.starts++; a.starts <= a.failedStarts {
		return nil, errors.New("no such file")
	}
	life := &life{actor: a}
	life.alive, life.die = context.WithCancelCause(context.Background())
	return life, nil
}

// life is one process of an actor.
type life struct {
	*actor
	alive context.Context
	die   context.CancelCauseFunc
}

func (l *life) Exited() <-chan struct{} { return l.alive.Done() }
func (l *life) Err() error              { return context.Cause(l.alive) }
func (*life) CPU() time.Duration        { return time.Second }

func (l *life) Close() error {
	l.die(errors.New("was closed"))
	return nil
}

func (l *life) Identity() (identity engine.Identity) {
	for _, text := range l.options {
		option, _ := uci.ParseOption("name " + text)
		identity.Options = append(identity.Options, option)
	}
	return identity
}

func (l *life) SetOption(_ context.Context, name, value string) error {
	l.hear([]byte(name + "=" + value))
	return nil
}

func (l *life) NewGame(context.Context) error {
	l.hear([]byte("ucinewgame"))
	return nil
}

func (l *life) Ready(context.Context) error {
	select {
	case <-time.After(l.loading):
	case <-l.Exited():
	}
	return l.Err()
}

func (l *life) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	l.hear(uci.AppendGo(uci.AppendPosition(nil, req.Position), req.Limits))
	act := l.acts[min(l.searches, len(l.acts)-1)]
	l.searches++
	if played := req.Position.Moves; len(played) > 0 {
		act = cmp.Or(l.after[played[len(played)-1]], act)
	}
	report := func(lines string) {
		for line := range strings.SplitSeq(lines, ";") {
			req.Report(uci.ParseInfo(line))
		}
	}
	report(act.info)

	after := act.after
	if after == 0 && (req.Limits.Infinite || req.Limits.Ponder) {
		after = never
	} else if after == 0 && req.Limits.MoveTime != nil {
		after = *req.Limits.MoveTime
	}
	answer, later, stop, hit := time.After(after), time.After(100*ms), ctx.Done(), req.PonderHit
	again := time.Tick(act.every)
	for {
		select {
		case <-again:
			report(act.info)
		case <-later:
			report(act.later)
		case <-hit:
			l.hear([]byte("ponderhit"))
			hit = nil
		case <-stop:
			l.hear([]byte("stop"))
			stop, answer = nil, time.After(act.deaf)
		case <-l.Exited():
			return engine.Result{}, l.Err()
		case <-answer:
			if act.crash {
				l.die(errors.New("exited (signal: killed)"))
				return engine.Result{}, l.Err()
			}
			result := uci.ParseBestMove(act.move)
			result.Declined = act.declines
			return result, nil
		}
	}
}

// stage runs a scene.
type stage struct {
	t      *testing.T
	actors map[string]*actor
	gui    io.WriteCloser
	lines  chan string
	ended  chan error
}

func perform(t *testing.T, scenes map[string]scene) {
	t.Helper()
	for name, sc := range scenes {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newStage(t, sc)
				defer s.end(sc.fails)
				for i, step := range sc.steps {
					s.take(i+1, step)
				}
			})
		})
	}
}

func newStage(t *testing.T, sc scene) *stage {
	t.Helper()
	fallback := &actor{role: plays("a2a3", 0).with("", "Skill Level type spin default 20 min 0 max 20")}
	s := &stage{t: t, actors: map[string]*actor{"fallback": fallback}, lines: make(chan string, 1<<12), ended: make(chan error, 1)}
	text := sc.top
	for i, role := range sc.cast {
		name := string(rune('a' + i))
		s.actors[name] = &actor{role: role}
		program := "command = 'x'"
		if role.native {
			program = "plugin = 'lmr'"
		}
		text += fmt.Sprintf("\n[[engine]]\nname = %q\n%s\n%s", name, program, role.config)
	}

	in, gui := io.Pipe()
	screen, shown := io.Pipe()
	s.gui = gui
	out := uci.NewOutput(shown, nil)
	env := Environment{DefaultConfig: []byte(text), Notify: out.Say, Impatient: true}
	env.Fallback, _ = fallback.start(t.Context())
	env.start = func(ctx context.Context, spec config.Engine) (host.Member, error) {
		return s.actors[spec.Name].start(ctx)
	}
	go func() {
		committee, _ := Open("", env)
		fatal := func(err error) bool { return errors.Is(err, ErrMemberFailed) }
		err := uci.Frontend{Engine: committee, CheckPosition: committee.CheckPosition, Fatal: fatal}.Serve(t.Context(), in, out)
		s.ended <- errors.Join(err, shown.Close(), in.Close())
	}()
	go func() {
		for scanner := bufio.NewScanner(screen); scanner.Scan(); {
			s.lines <- scanner.Text()
		}
	}()
	synctest.Wait()
	return s
}

func (s *stage) take(number int, step step) {
	s.t.Helper()
	start := time.Now()
	_, _ = io.WriteString(s.gui, strings.ReplaceAll(step.send, ";", "\n")+"\n")

	var lines []string
	limit := time.After(cmp.Or(step.wait, time.Hour))
	for reading := true; reading; {
		select {
		case line := <-s.lines:
			lines = append(lines, line)
			reading = step.wait > 0 || !strings.HasPrefix(line, step.until)
		case <-limit:
			if reading = false; step.wait == 0 {
				s.t.Fatalf("step %d: no %q in %q", number, step.until, lines)
			}
		}
	}
	if took := time.Since(start); step.at > 0 && took != step.at {
		s.t.Errorf("step %d: %q came after %v, want %v", number, step.until, took, step.at)
	}
	synctest.Wait()

	shown := strings.Join(lines, "\n")
	if !regexp.MustCompile("(?s)"+step.shows).MatchString(shown) || step.hides != "" && regexp.MustCompile(step.hides).MatchString(shown) {
		s.t.Errorf("step %d: want %q and not %q in\n%s", number, step.shows, step.hides, shown)
	}
	for name, actor := range s.actors {
		heard := actor.takeHeard()
		if want, matters := step.heard[name]; matters && !regexp.MustCompile("^(?:"+want+")$").MatchString(heard) {
			s.t.Errorf("step %d: %s heard %q, want %q", number, name, heard, want)
		}
	}
}

func (s *stage) end(want error) {
	s.t.Helper()
	_ = s.gui.Close()
	if err := <-s.ended; !errors.Is(err, want) {
		s.t.Errorf("the session ended with %v, want %v", err, want)
	}
}

type heard = map[string]string

// guessed is the start with a last move, which pondering needs.
const guessed = "position startpos moves g1f3 g8f6 f3g1 f6g8;"

// ready is the usual first step.
var ready = step{send: "uci;isready", until: "readyok"}
