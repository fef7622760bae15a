package runner_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/analysis/toy/toypool"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/pooltest"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	afterE4  = "e4"
	someWork = 100
)

// duo is a judge and a second member, whose searches other than the pool's fixed one go through onSearch.
func duo(onSearch func(member string) error) session.Members {
	var engines []*toy.Engine
	for plies, name := range []string{"judge", "second"} {
		engines = append(engines, &toy.Engine{Name: name, Plies: plies + 1, OnSearch: func(_ *board.Position, request engine.Request) error {
			if request.Limits.Nodes == nil {
				return nil
			}
			return onSearch(name)
		}})
	}
	return toy.Members(engines...)
}

func sound(string) error { return nil }

// searchOnPool has a borrowed runner's members search one position, twice.
func searchOnPool(ctx context.Context, s *session.Session) (analysis.Runner, error) {
	borrowed, giveBack, err := s.Runner.Borrow(ctx)
	if err != nil {
		return nil, err
	}
	defer giveBack()
	jobs := analysis.Jobs(borrowed.Members(), analysis.Job{At: toy.Path("", afterE4).Position(), Limits: analysis.Limits{Nodes: someWork}})
	return borrowed, errors.Join(borrowed.Run(ctx, jobs...), borrowed.Run(ctx, jobs...))
}

func startOnPool(t *testing.T, rig *pooltest.Rig) *session.Session {
	members := duo(func(string) error { return errors.New("has searched on the command's machine") })
	s := start(t, toypool.Command(t, members, rig), "")
	t.Cleanup(func() { toy.Must(t, s.Close()) })
	return s
}

func TestAPoolGivesTheSameSearches(t *testing.T) {
	rig := pooltest.Start(t)
	var searches atomic.Int64
	toypool.Work(t, duo(func(string) error { searches.Add(1); return nil }), rig, "only")
	spread, alone := startOnPool(t, rig), start(t, duo(sound), "")
	defer alone.Close()
	_, err := searchOnPool(t.Context(), spread)
	toy.Must(t, errors.Join(err, run(t, alone, "", afterE4, analysis.Limits{Nodes: someWork})))
	at := toy.Path("", afterE4).Position()
	for _, member := range alone.Runner.Members() {
		if diff := cmp.Diff(alone.Tree.Node(at).Opinion(member), spread.Tree.Node(at).Opinion(member), cmpopts.IgnoreFields(analysis.Search{}, "Time")); diff != "" {
			t.Error(diff)
		}
	}
	if made, reused := spread.Runner.Searches(); made != 2 || reused != 2 || searches.Load() != 2 {
		t.Errorf("%d searches were made and %d reused, and the worker made %d", made, reused, searches.Load())
	}
}

func TestAMembersFaultOnAWorkerIsItsOwn(t *testing.T) {
	rig := pooltest.Start(t)
	toypool.Work(t, duo(func(member string) error { return map[string]error{"second": errAway}[member] }), rig, "only")
	borrowed, err := searchOnPool(t.Context(), startOnPool(t, rig))
	toy.Must(t, err)
	if fault := borrowed.Fault("second"); borrowed.Fault("judge") != nil || fault == nil || !strings.Contains(fault.Error(), errAway.Error()) {
		t.Errorf("got the faults %v and %v", borrowed.Fault("judge"), fault)
	}
}

// claim is a slot that has one answer to every question.
type claim analysis.Search

func (c claim) Answer(context.Context, json.RawMessage) (any, error) {
	return map[string]claim{"Search": c}, nil
}

func (claim) Close() {}

func TestImpossibleSearchesAreRefused(t *testing.T) {
	rig := pooltest.Start(t)
	s, ended := startOnPool(t, rig), make(chan error)
	go func() {
		_, err := searchOnPool(t.Context(), s)
		ended <- err
	}()
	e4, e5 := toy.Path("", afterE4).Move(), toy.Path("", "e4 e5").Move()
	for complaint, search := range map[string]claim{
		"an illegal move":   {Lines: []analysis.Line{{PV: []board.Move{e5, e4}}}},
		"a score":           {Lines: []analysis.Line{{PV: []board.Move{e5}, Score: 2 * analysis.Mate}}},
		"a number of lines": {},
	} {
		rig.Work(complaint, 1, runner.Kind, func(context.Context, json.RawMessage, int) (pool.Work, error) {
			return pool.Work{NewSlot: func() pool.Slot { return search }}, nil
		})
		rig.WantSaid("worker "+complaint+" gets no more jobs", "has a")
	}
	toypool.Work(t, duo(sound), rig, "sound")
	toy.Must(t, <-ended)
	if made, _ := s.Runner.Searches(); made != 2 {
		t.Errorf("%d searches were stored", made)
	}
}
