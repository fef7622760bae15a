package match

import (
	"context"
	"io"
	"runtime"
	"slices"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/pool/lineup"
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
	p.plan.conditions, p.plan.Notify = &p.Conditions, env.Notify
	if err := p.plan.spread(ctx, s.Pool, env.Start); err != nil {
		return nil, err
	}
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

// CheckOptions says why the sides cannot be given these options, if they cannot.
func (p *SelfPlay) CheckOptions(options member.Settings) error {
	if p.plan.remote == nil {
		return nil
	}
	return lineup.CheckOptions(p.Identity, options)
}

// Play plays a schedule's pairs, until none is left or ctx ends. Pairs in progress at that moment are dropped.
func (p *SelfPlay) Play(ctx context.Context, schedule Schedule) error {
	return p.plan.play(ctx, schedule)
}

// Close frees the endgame tables.
func (p *SelfPlay) Close() error {
	if p.plan.Tables == nil {
		return nil
	}
	return closeTables(p.plan.Tables, p.plan.Notify)
}
