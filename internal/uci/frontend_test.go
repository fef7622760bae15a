package uci

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/plugins/engine"
)

var errFatal = errors.New("fatal")

// parrot answers a search with the position's last move, after its movetime if it has one.
// It says which other calls it gets.
type parrot struct{ out *Output }

func (parrot) Identity() engine.Identity   { return engine.Identity{Name: "Parrot", Author: "Tests"} }
func (parrot) Ready(context.Context) error { return nil }
func (parrot) Close() error                { return nil }

func (p parrot) NewGame(context.Context) error {
	p.out.Say("new game")
	return nil
}

func (parrot) SetOption(_ context.Context, name, value string) error {
	return fmt.Errorf("%s=%s", name, value)
}

func (parrot) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	if req.Limits.Mate != nil {
		return engine.Result{}, errFatal
	}
	if req.Limits.MoveTime != nil {
		select {
		case <-ctx.Done():
		case <-time.After(*req.Limits.MoveTime):
		}
	}
	moves := append([]engine.Move{"a2a3"}, req.Position.Moves...)
	return engine.Result{Move: moves[len(moves)-1]}, nil
}

// screen is what the GUI has been shown.
type screen struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *screen) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(text)
}

func (s *screen) take() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.text.Reset()
	return strings.ReplaceAll(strings.TrimSpace(s.text.String()), "\n", "; ")
}

func serve(in io.Reader, shown io.Writer) error {
	out := NewOutput(shown, nil)
	return Frontend{
		Engine: parrot{out},
		Fatal:  func(err error) bool { return errors.Is(err, errFatal) },
		Commands: map[string]Command{"go perft": func(w io.Writer, _ engine.Position, args string) error {
			time.Sleep(time.Minute)
			_, err := fmt.Fprintln(w, "perft", args)
			return err
		}},
	}.Serve(context.Background(), in, out)
}

func TestConversations(t *testing.T) {
	const identity = "id name Parrot; id author Tests; uciok"
	tooLong := "info string " + ErrLineTooLong.Error() + "; "
	// Each step is one write by the GUI, and all that it is shown within a second.
	type step struct{ send, want string }
	for name, steps := range map[string][]step{
		"noise is skipped": {{"\ufeffuci\r;xboard;;\tjoho  isready\r;debug on", identity + "; readyok"}},
		"an infinite search that ends by itself waits for stop": {
			{"uci;go infinite", identity}, {"isready;uci", "readyok; " + identity}, {"stop", "bestmove a2a3"}, {"stop", ""},
		},
		"answers keep their order": {{"uci;go infinite;isready;stop;isready", identity + "; readyok; bestmove a2a3; readyok"}},
		"ponder waits for the hit": {{"go ponder wtime 800", ""}, {"ponderhit;ponderhit", "bestmove a2a3"}},
		"hit in the same write":    {{"go ponder wtime 800;ponderhit", "bestmove a2a3"}},
		"options wait for the end of the search": {
			{"go infinite;setoption name Hash value 32", ""}, {"stop", "bestmove a2a3; info string Hash=32"},
		},
		"a new game ends pondering": {{
			"go ponder;ucinewgame;position startpos moves e2e4;go movetime 100",
			"bestmove a2a3; info string new game; bestmove e2e4",
		}},
		"searches with limits queue up": {
			{"go movetime 600;position startpos moves e2e4;go movetime 600", "bestmove a2a3"}, {"", "bestmove e2e4"},
		},
		"a bad position spoils only its own search": {{
			"position startpos e2e4;go depth 1",
			strings.Repeat(`info string position: the word "moves" must follow "startpos"; `, 2) + "bestmove 0000",
		}, {"position startpos;go depth 1", "bestmove a2a3"}},
		"a line that is too long is refused before it ends": {
			{strings.Repeat("x", 2*MaxLine) + ";go depth 1", tooLong + "bestmove a2a3"},
			{"position " + strings.Repeat("x", 2*MaxLine) + ";go depth 1", tooLong + tooLong + "bestmove 0000"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				in, gui := io.Pipe()
				var shown screen
				ended := make(chan error)
				go func() { ended <- serve(in, &shown) }()
				for i, step := range steps {
					_, _ = io.WriteString(gui, strings.ReplaceAll(step.send, ";", "\n")+"\n")
					time.Sleep(time.Second)
					if diff := cmp.Diff(step.want, shown.take()); diff != "" {
						t.Errorf("step %d: %s", i+1, diff)
					}
				}
				if err := errors.Join(gui.Close(), <-ended); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		script, want string
		err          error
	}{
		{"go infinite\nquit\nisready\n", "bestmove a2a3", nil},
		{"go movetime 3600000", "bestmove a2a3", nil},
		{"go perft 7\nquit\n", "perft 7", nil},
		{"go mate 1\n", "info string fatal", errFatal},
	} {
		synctest.Test(t, func(t *testing.T) {
			var shown screen
			err := serve(strings.NewReader(c.script), &shown)
			if got := shown.take(); got != c.want || !errors.Is(err, c.err) {
				t.Errorf("%q: got %q, %v; want %q, %v", c.script, got, err, c.want, c.err)
			}
		})
	}
}
