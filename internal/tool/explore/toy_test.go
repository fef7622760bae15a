package explore_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

const toyMate = 100_000

// toy is a member that counts material after a fixed number of plies, and answers at once.
type toy struct {
	name  string
	plies int
	// deaf ignores searchmoves, and broken fails every search.
	deaf, broken bool
	// heard is called before each search.
	heard func()
}

type toyProcess struct {
	toy
	lines int
}

func (*toyProcess) Identity() engine.Identity {
	return engine.Identity{Name: "toy", Options: []engine.Option{{Name: "MultiPV", Type: engine.Spin, Default: "1", Min: 1, Max: 256}}}
}

func (p *toyProcess) SetOption(_ context.Context, _, value string) (err error) {
	p.lines, err = strconv.Atoi(value)
	return err
}

func (*toyProcess) Ready(context.Context) error   { return nil }
func (*toyProcess) NewGame(context.Context) error { return nil }
func (*toyProcess) Close() error                  { return nil }
func (*toyProcess) Exited() <-chan struct{}       { return nil }
func (*toyProcess) Err() error                    { return nil }
func (*toyProcess) CPU() time.Duration            { return 0 }

func (p *toyProcess) Search(_ context.Context, req engine.Request) (engine.Result, error) {
	p.heard()
	position, err := board.ParseFEN(req.Position.FEN)
	if err != nil || p.broken {
		return engine.Result{}, errors.New("is out of order")
	}
	var infos []engine.Info
	var legal board.MoveList
	position.LegalMoves(&legal)
	for _, move := range legal.Moves() {
		text := engine.Move(move.UCI(false))
		if p.deaf || len(req.Limits.SearchMoves) == 0 || slices.Contains(req.Limits.SearchMoves, text) {
			score := &engine.Score{Value: -material(position.After(move), p.plies-1, 1)}
			infos = append(infos, engine.Info{Depth: p.plies, Score: score, PV: []engine.Move{text}})
		}
	}
	slices.SortStableFunc(infos, func(a, b engine.Info) int { return b.Score.Value - a.Score.Value })
	for i, info := range infos[:min(len(infos), p.lines)] {
		if value := info.Score.Value; value > toyMate/2 {
			info.Score = &engine.Score{Mate: true, Value: (toyMate - value + 1) / 2}
		} else if value < -toyMate/2 {
			info.Score = &engine.Score{Mate: true, Value: -(toyMate + value) / 2}
		}
		info.MultiPV = i + 1
		req.Report(info)
	}
	return engine.Result{Move: infos[0].PV[0]}, nil
}

func material(position board.Position, plies, ply int) int {
	var legal board.MoveList
	position.LegalMoves(&legal)
	best, mover := -toyMate+ply, position.SideToMove()
	switch {
	case legal.Len() == 0 && !position.InCheck():
		return 0
	case legal.Len() > 0 && plies == 0:
		best = 0
		for piece, worth := range []int{100, 300, 300, 500, 900} {
			best += worth * (position.Pieces(mover, board.PieceType(piece)).Count() - position.Pieces(mover.Other(), board.PieceType(piece)).Count())
		}
	default:
		for _, move := range legal.Moves() {
			best = max(best, -material(position.After(move), plies-1, ply+1))
		}
	}
	return best
}

// study is a user's folder, with a committee of toys whose first is the master.
type study struct {
	*testing.T
	dir            string
	toys           []toy
	stdout, stderr bytes.Buffer
}

func newStudy(t *testing.T, toys ...toy) *study { return &study{T: t, dir: t.TempDir(), toys: toys} }

func (s *study) path(name string) string { return filepath.Join(s.dir, name) }

func (s *study) write(name, text string) string {
	s.Helper()
	if err := os.WriteFile(s.path(name), []byte(text), 0o666); err != nil {
		s.Fatal(err)
	}
	return s.path(name)
}

func (s *study) read(name string) string {
	s.Helper()
	text, err := os.ReadFile(s.path(name))
	if err != nil {
		s.Fatal(err)
	}
	return string(text)
}

// terms returns terms under which the master's search number last ends the context, however slow the machine is.
func (s *study) terms(last int64) (context.Context, explore.Terms) {
	ctx, cancel := context.WithCancel(s.Context())
	s.Cleanup(cancel)
	s.stdout.Reset()
	terms := explore.Terms{Budget: time.Minute, MoveTime: time.Millisecond, Stdout: &s.stdout, Stderr: &s.stderr}
	terms.Config = config.Config{Master: s.toys[0].name, Rules: config.Chess, Threads: 1}
	for _, member := range s.toys {
		terms.Config.Engines = append(terms.Config.Engines, config.Engine{Name: member.name, Time: 1})
	}
	var searches atomic.Int64
	judge := s.toys[max(slices.IndexFunc(s.toys, func(t toy) bool { return !t.broken }), 0)].name
	terms.Start = func(_ context.Context, _ config.Config, entry config.Engine) (host.Member, error) {
		member := s.toys[slices.IndexFunc(s.toys, func(t toy) bool { return t.name == entry.Name })]
		member.heard = func() {
			if member.name == judge && searches.Add(1) == last {
				cancel()
			}
		}
		return &toyProcess{member, 1}, nil
	}
	return ctx, terms
}

// explore runs a job for a number of the master's searches, and returns what it prints. With none, it starts no engine.
func (s *study) explore(searches int64, fen, moves string, edits ...func(*explore.Job)) (string, error) {
	s.Helper()
	ctx, terms := s.terms(searches)
	job := explore.Job{Terms: terms, File: s.path("study.tree")}
	if searches == 0 {
		job.Budget, job.Start = 0, nil
	}
	if cmp.Or(fen, moves) != "" {
		var err error
		if job.Root, err = explore.ParseRoot(fen, moves, false); err != nil {
			return "", err
		}
	}
	for _, edit := range edits {
		edit(&job)
	}
	err := job.Run(ctx)
	if err != nil && strings.HasPrefix(err.Error(), "interrupted;") {
		err = nil
	}
	return s.stdout.String(), err
}

func (s *study) words(searches int64, fen, moves string, edits ...func(*explore.Job)) string {
	s.Helper()
	text, err := s.explore(searches, fen, moves, edits...)
	if err != nil {
		s.Fatal(err)
	}
	return text
}

type result struct {
	Version, Positions int
	FEN                string
	Moves              []struct {
		Move, SAN  string
		CP, Mate   *int
		Line       []string
		ProposedBy []string `json:"proposed_by"`
		Settled    bool
	}
}

func (s *study) result(searches int64, fen, moves string) (r result) {
	s.Helper()
	if err := json.Unmarshal([]byte(s.words(searches, fen, moves, func(job *explore.Job) { job.JSON = true })), &r); err != nil {
		s.Fatal(err)
	}
	return r
}

func (s *study) wantAll(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
