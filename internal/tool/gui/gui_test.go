package gui_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/gui"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

// plain is the move of the committee itself.
const plain = "bestmove h2h4"

// lender is a committee of toys.
type lender struct {
	engine.Engine
	proxy.Loan
}

func (l *lender) Lend(engine.Request) (proxy.Loan, bool) { return l.Loan, true }

func (*lender) Search(context.Context, engine.Request) (engine.Result, error) {
	return engine.Result{Move: "h2h4"}, nil
}

func newLender(t *testing.T, file string, engines ...*toy.Engine) *lender {
	toys := toy.Members(engines...)
	l := &lender{Loan: proxy.Loan{
		Config: toys.Config, Members: map[string]*member.Member{}, Moves: analysis.LegalMoves(new(board.Start())), MultiPV: 1,
		Spell: func(line []engine.Move) []engine.Move { return line[:1:1] },
	}}
	l.Config.AnalysisFile = file
	for _, entry := range toys.Config.Engines {
		l.Members[entry.Name] = member.Start(roster.Spec(toys.Config, entry, toys.Start, nil), member.Options{})
		t.Cleanup(l.Members[entry.Name].Close)
	}
	synctest.Wait()
	return l
}

// analyse returns what a GUI sees if it says "stop" after a time. It checks that sets are whole, and that depth never falls.
func (l *lender) analyse(t *testing.T, length time.Duration) string {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), length)
	defer stop()
	var shown []byte
	lines, depth, whole := 0, 0, min(l.MultiPV, len(l.Moves))
	result, err := gui.Engine{Committee: l}.Search(ctx, engine.Request{OnInfo: func(info engine.Info) {
		if info.Text == "" {
			if info.MultiPV != lines%whole+1 || info.Depth < depth {
				t.Errorf("%+v after\n%s", info, shown)
			}
			lines, depth = lines+1, info.Depth
		}
		info.Depth, info.Time = 0, 0
		shown = uci.AppendInfo(shown, info)
	}})
	if toy.Must(t, err); lines%whole != 0 {
		t.Errorf("the last set is cut short in\n%s", shown)
	}
	return strings.ReplaceAll(string(uci.AppendBestMove(shown, result)), "info depth 0 multipv ", "")
}

// judge likes e4, until it looks at the position after it.
func judge() *toy.Engine {
	return &toy.Engine{Name: "judge", Says: map[string]string{"": "e4 30; d4 20; c4 10; b4 90+", "e4": "e5 80", "d4": "d5 -20", "c4": "c5 -10", "b4": "e5 40", "d4 d5": "c4 20"}}
}

func TestTheTreeIsGrownAndKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "my.tree")
		yesterday := newLender(t, file, judge())
		yesterday.MultiPV = 2
		shown := yesterday.analyse(t, 300*time.Millisecond)
		toy.Expect(t, shown, "its values are judge's", "1 score cp 30 pv e2e4 2 score cp 20 pv d2d4 bestmove e2e4", "not cp 90")
		if left, _ := os.ReadDir(filepath.Dir(file)); len(left) != 1 {
			t.Errorf("the store is %v", left)
		}

		asleep, woken := judge(), make(chan struct{})
		asleep.OnStart = func() error { <-woken; return nil }
		today := newLender(t, file, asleep)
		today.MultiPV = 3
		toy.Expect(t, today.analyse(t, time.Millisecond), "1 score cp 30 pv e2e4 2 score cp 20 pv d2d4 3 score cp 10 pv c2c4 bestmove e2e4")
		close(woken)

		today.MultiPV = 6
		today.Moves = analysis.LegalPart(board.Start(), "e2e4")
		today.Moves = append(today.Moves, analysis.LegalPart(board.Start(), "b2b4")...)
		toy.Expect(t, today.analyse(t, 300*time.Millisecond), "1 score cp -40 pv b2b4 2 score cp -80 pv e2e4 bestmove b2b4", "not d2d4", "not cp 90")
		toy.Expect(t, yesterday.analyse(t, 0), "1 score cp 20 pv d2d4 2 score cp 10 pv c2c4 bestmove d2d4")
	})
}

func TestAnotherJudgesLinesAreNotShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLender(t, filepath.Join(t.TempDir(), "my.tree"), judge())
		l.analyse(t, 100*time.Millisecond)
		toy.Expect(t, l.analyse(t, 0), "score cp 30")
		l.Config.Engines[0].Options = []config.Option{{Name: "Contempt", Value: "9"}}
		toy.Expect(t, l.analyse(t, 0), "not score", plain)
	})
}

func TestWhatTheTreeCannotAnswerIsPlainAnalysis(t *testing.T) {
	for cause, spoil := range map[string]func(t *testing.T, l *lender, judge *toy.Engine){
		"another run": func(t *testing.T, l *lender, _ *toy.Engine) {
			held, err := store.Open(l.Config.AnalysisFile, store.Write)
			toy.Must(t, err)
			t.Cleanup(func() { toy.Must(t, held.Close()) })
		},
		"is not a tree": func(t *testing.T, l *lender, _ *toy.Engine) { toy.Write(t, l.Config.AnalysisFile, "1. e4 *") },
		"is damaged": func(t *testing.T, l *lender, _ *toy.Engine) {
			toy.Must(t, os.Truncate(l.Config.AnalysisFile, 5000))
		},
		"cannot write": func(_ *testing.T, l *lender, _ *toy.Engine) { l.Config.AnalysisFile += ".missing/my.tree" },
		"no member can judge": func(t *testing.T, l *lender, judge *toy.Engine) {
			judge.OnSearch = func(*board.Position, engine.Request) error { return errors.New("badly") }
			toy.Must(t, os.Remove(l.Config.AnalysisFile))
		},
	} {
		t.Run(cause, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				judge := judge()
				l := newLender(t, filepath.Join(t.TempDir(), "my.tree"), judge)
				l.analyse(t, 100*time.Millisecond)
				spoil(t, l, judge)
				lines := slices.DeleteFunc(strings.Split(l.analyse(t, time.Minute), "\n"), func(line string) bool { return strings.Contains(line, "is kept in") })
				if len(lines) != 3 || !strings.Contains(lines[0], cause) || lines[1] != plain {
					t.Errorf("got %q", lines)
				}
			})
		})
	}
}
