package runner_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

var errAway = errors.New("is away")

func start(t *testing.T, members session.Members, path string) *session.Session {
	t.Helper()
	s, err := members.Open(path, store.Write)
	toy.Must(t, err)
	toy.Must(t, s.StartMembers(t.Context(), runner.Resources{Patience: time.Minute}))
	return s
}

func run(t *testing.T, s *session.Session, fen, moves string, limits analysis.Limits) error {
	t.Helper()
	return s.Runner.Run(t.Context(), analysis.Jobs(s.Runner.Members(), analysis.Job{At: toy.Path(fen, moves).Position(), Limits: limits})...)
}

func TestASearchIsReusedOnlyWhereItHolds(t *testing.T) {
	const rook = "8/8/8/4k3/8/8/8/1R2K3 w - - "
	file := filepath.Join(t.TempDir(), "a.tree")
	for _, test := range []struct {
		fen, moves string
		nodes      int64
		option     config.Option
		reused     bool
	}{
		{moves: "Nf3 d5 d4", nodes: 100},
		{moves: "d4 d5 Nf3", nodes: 100, reused: true},
		{moves: "d4 d5 Nf3", nodes: 50, reused: true},
		{moves: "d4 d5 Nf3", nodes: 200},
		{moves: "d4 d5 Nf3 Nf6 Ng1 Ng8 Nf3", nodes: 100},
		{moves: "d4 d5 Nf3", nodes: 100, option: config.Option{Name: "hash", Value: "64"}, reused: true},
		{moves: "d4 d5 Nf3", nodes: 100, option: config.Option{Name: "Contempt", Value: "0"}, reused: true},
		{moves: "d4 d5 Nf3", nodes: 100, option: config.Option{Name: "Contempt", Value: "9"}},
		{fen: rook + "0 1", nodes: 100},
		{fen: rook + "84 120", nodes: 100},
	} {
		members := toy.Members(&toy.Engine{Name: "a"})
		if test.option.Name != "" {
			members.Config.Engines[0].Options = []config.Option{test.option}
		}
		s := start(t, members, file)
		toy.Must(t, run(t, s, test.fen, test.moves, analysis.Limits{Nodes: test.nodes}))
		if _, reused := s.Runner.Searches(); (reused == 1) != test.reused {
			t.Errorf("%+v", test)
		}
		toy.Must(t, s.Close())
	}
}

// away returns an engine that can neither start nor search between two times from now.
func away(name string, from, to time.Duration) *toy.Engine {
	began := time.Now()
	reach := func() error {
		if since := time.Since(began); from <= since && since < to {
			return errAway
		}
		return nil
	}
	return &toy.Engine{Name: name, OnStart: reach, OnSearch: func(*board.Position, engine.Request) error { return reach() }}
}

func TestAMemberThatIsOutOfReachIsTriedAgain(t *testing.T) {
	for name, test := range map[string]struct {
		judge, other [2]time.Duration
		want         string
	}{
		"the other, for a while": {other: [2]time.Duration{time.Second, 3 * time.Second}, want: "a [a b] <nil>"},
		"the other, at first":    {other: [2]time.Duration{0, 2 * time.Second}, want: "a [a b] <nil>"},
		"the judge, at first":    {judge: [2]time.Duration{0, time.Second}, want: "a [a b] <nil>"},
		"the judge, for a while": {judge: [2]time.Duration{time.Second, 20 * time.Second}, want: "a [a b] <nil>"},
		"the judge, all along":   {judge: [2]time.Duration{0, time.Hour}, want: "b [b] <nil>"},
		"the judge, for good":    {judge: [2]time.Duration{time.Second, time.Hour}, want: "a has been out of reach for 1m0s"},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := start(t, toy.Members(away("a", test.judge[0], test.judge[1]), away("b", test.other[0], test.other[1])), "")
			defer s.Close()
			var err error
			var moves string
			for _, moves = range []string{"a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3"} {
				if err = run(t, s, "", moves, analysis.Limits{MoveTime: time.Second}); err != nil {
					break
				}
			}
			node := s.Tree.Node(toy.Path("", moves).Position())
			var heard []string
			for _, opinion := range node.Opinions {
				heard = append(heard, opinion.Member)
			}
			slices.Sort(heard)
			toy.Expect(t, fmt.Sprintln(name+":", node.Judge, heard, err), test.want)
		})
	}
}

func TestUnderStrictAFaultEndsTheWork(t *testing.T) {
	members := toy.Members(&toy.Engine{Name: "a"}, &toy.Engine{Name: "b", OnSearch: func(*board.Position, engine.Request) error { return errAway }})
	members.Config.Strict = true
	s := start(t, members, "")
	defer s.Close()
	toy.Expect(t, fmt.Sprint(run(t, s, "", "", analysis.Limits{Nodes: 1})), "b fails: is away")
	if node := s.Tree.Node(toy.Path("", "").Position()); node.Opinion("b") != nil {
		t.Error("the fault was stored")
	}
}
