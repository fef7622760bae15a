package runner

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
)

// modelPatience is how long after its own limit of time the model is told to stop.
const modelPatience = 10 * time.Second

// Model is the config's human member, which says what people play. Its score is never read, and
// nothing that it says is stored: to ask again costs one node.
type Model struct {
	entry  config.Engine
	strict bool
	member *member.Member
	// turn is held while it answers.
	turn sync.Mutex
}

// OpenModel starts the human member of a config that has one, and waits until it is ready or has failed.
func OpenModel(ctx context.Context, cfg config.Config, start roster.Starter, notify func(message string)) (*Model, error) {
	spec := roster.Spec(cfg, *cfg.Human, start, notify)
	m := &Model{entry: *cfg.Human, strict: cfg.Strict, member: member.Start(spec, member.Options{})}
	if err := m.fatal(ctx, m.member.AwaitReady(ctx)); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Close ends the member.
func (m *Model) Close() { m.member.Close() }

// Name implements review.Model.
func (m *Model) Name() string { return m.entry.Name }

// Likely implements review.Model. The model is told the whole path, since what people play depends on the last moves.
func (m *Model) Likely(ctx context.Context, at *analysis.Path) (map[board.Move]float64, error) {
	m.turn.Lock()
	defer m.turn.Unlock()
	referee := referee{at.Position(), at}
	m.member.Configure(member.Options{Offered: member.Settings{}.With(member.Chess960, strconv.FormatBool(referee.chess960()))})
	if fault := awaitReady(ctx, m.member); fault != nil {
		return nil, m.fatal(ctx, fault)
	}
	wake := make(chan struct{}, 1)
	order := member.Job{Referee: referee, Wake: wake}
	order.Limits, order.StopAfter = roster.HumanLimits(m.entry), modelPatience
	if order.Limits.MoveTime != nil {
		order.StopAfter += *order.Limits.MoveTime
	}
	snapshot := awaitEnd(ctx, m.member.Run(order), wake)
	if snapshot.Fault != nil || ctx.Err() != nil {
		return nil, m.fatal(ctx, snapshot.Fault)
	}
	shares := map[board.Move]float64{}
	for _, likely := range snapshot.Likely() {
		if move, err := at.Board().ParseUCI(string(likely.Move)); err == nil {
			shares[move] = likely.Share
		}
	}
	return shares, nil
}

// fatal returns what ends the work: the end of ctx or, under strict, the model's fault.
func (m *Model) fatal(ctx context.Context, fault error) error {
	if ctx.Err() == nil && fault != nil && m.strict && !errors.Is(fault, errNo960) {
		return fmt.Errorf("%s %w", m.entry.Name, fault)
	}
	return ctx.Err()
}
