package explore

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/progress"
)

const (
	redrawEvery = 500 * time.Millisecond
	// readingShare keeps the reading of a large tree's answer to one part in so many of the time.
	readingShare = 100
)

// screen shows messages, and the answer so far with the progress beneath it. Any goroutine may use it.
type screen struct {
	out io.Writer

	mu  sync.Mutex
	bar *progress.Budget
	// rows counts the lines of the answer that stand above the bar.
	rows int
}

func newScreen(out io.Writer) *screen { return &screen{out: out} }

func (s *screen) say(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
	fmt.Fprintln(s.out, "quorum:", message)
}

// follow keeps the answer on the screen until stop is called. Off a terminal it prints a line when the best move changes.
func (s *screen) follow(budget time.Duration, read func() explore.Answer) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bar = progress.NewBudget(s.out, budget)
	began, stopped := time.Now(), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := redrawEvery; ; {
			select {
			case <-stopped:
				return
			case <-time.After(wait):
			}
			reading := time.Now()
			found := read()
			wait = max(redrawEvery, readingShare*time.Since(reading))
			s.draw(found, time.Since(began))
		}
	})
	return func() {
		close(stopped)
		drawing.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.erase()
	}
}

func (s *screen) draw(found explore.Answer, spent time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
	if width, height, ok := s.size(); ok {
		lines := strings.Split(strings.TrimSuffix(render.Text(render.Answer(found, explore.Audit{})...), "\n"), "\n")
		lines = lines[:min(len(lines), max(height-2, 0))]
		for _, line := range lines {
			fmt.Fprintf(s.out, "%.*s\n", width-1, line)
		}
		s.rows = len(lines)
	}
	stage := "searching"
	if best, known := found.Node.Best(); known {
		stage = render.Moves(*found.Root.Board(), best.Move) + " leads"
	}
	s.bar.Show(spent, stage)
}

func (s *screen) size() (width, height int, isTerminal bool) {
	file, isFile := s.out.(*os.File)
	if !isFile {
		return 0, 0, false
	}
	width, height, err := term.GetSize(int(file.Fd()))
	return width, height, err == nil && width > 0
}

func (s *screen) erase() {
	if s.bar != nil {
		s.bar.Clear()
	}
	if s.rows > 0 {
		fmt.Fprintf(s.out, "\r\x1b[%dA\x1b[J", s.rows) // up, and clear to the end
		s.rows = 0
	}
}
