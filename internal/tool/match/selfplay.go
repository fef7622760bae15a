package match

import (
	"context"
	"io"
	"runtime"
	"slices"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

// SelfPlay is an engine that plays itself, with other options in every pair.
type SelfPlay struct {
	// Conditions have the engine as both sides.
	Conditions results.Conditions
	// Identity is what the engine declares.
	Identity engine.Identity

	plan Plan
}

// SelfPlay prepares side A to play itself. It first checks the caller's use of files, with those of
// the engine and the openings. The result must be closed.
func (s Settings) SelfPlay(ctx context.Context, env proxy.Environment, use files.Plan, log io.Writer) (*SelfPlay, error) {
	s.B = s.A
	if err := s.shareLimits(); err != nil {
		return nil, err
	}
	env.Notify = tellOnce(log)
	suiteName, suite, err := loadSuite(s.Openings, s.Encoding, s.Chess960)
	if err != nil {
		return nil, err
	}
	side, err := s.A.find(env)
	if err != nil {
		return nil, err
	}
	use.Inputs = slices.Concat(use.Inputs, []string{s.Openings}, side.Executables(), side.files)
	if err := use.Check(); err != nil {
		return nil, err
	}
	if err := s.A.enter(ctx, side, s.Chess960); err != nil {
		return nil, err
	}
	p := &SelfPlay{Identity: side.identity}
	p.Conditions, p.plan = s.arrange(side, side, suiteName, suite)
	p.plan.Notify = env.Notify
	if s.Syzygy != "" {
		if p.plan.Tables, err = openTables(s.Syzygy, env.Notify); err != nil {
			return nil, err
		}
		p.Conditions.Adjudication.Syzygy = p.plan.Tables.MaxPieces()
	}
	if side.Limits.Timed() {
		warnOfCrowding(p.plan, runtime.NumCPU(), log)
	}
	return p, nil
}

// NewTable returns a table with two players of its own. It must be closed.
func (p *SelfPlay) NewTable() *Table {
	a, b := *p.plan.A, *p.plan.B
	return newTable(p.plan, &p.Conditions, &a, &b)
}

// Close frees the endgame tables.
func (p *SelfPlay) Close() error {
	if p.plan.Tables == nil {
		return nil
	}
	return closeTables(p.plan.Tables, p.plan.Notify)
}

// Play plays the pair with this number. Each side has these options beside those of the settings.
func (t *Table) Play(ctx context.Context, number int, a, b member.Settings) (results.Pair, error) {
	t.a.choose(slices.Concat(t.plan.A.options.Chosen, a))
	t.b.choose(slices.Concat(t.plan.B.options.Chosen, b))
	pair, _, err := t.play(ctx, number)
	return pair, err
}
