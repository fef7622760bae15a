package match

import (
	"context"
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/results"
)

// Table plays one pair of games after another, and keeps its players running between them.
type Table struct {
	plan       Plan
	conditions *results.Conditions
	a, b       *seat
}

func newTable(plan Plan, conditions *results.Conditions, a, b *Side) *Table {
	return &Table{plan: plan, conditions: conditions, a: &seat{side: a}, b: &seat{side: b}}
}

// play plays the pair with this number, and begins it again if the link to a remote engine drops.
func (t *Table) play(ctx context.Context, number int) (results.Pair, [2]*game, error) {
	for drops := 0; ; drops++ {
		pair, games, err := t.playOnce(ctx, number)
		if !isDroppedLink(err) {
			pair.DroppedLinks = drops
			return pair, games, err
		}
		if drops == maxReplays {
			return pair, games, fmt.Errorf("the link to a remote engine failed %d times in a row: %w", drops+1, err)
		}
		if t.plan.Notify != nil {
			t.plan.Notify(fmt.Sprintf("a link dropped, so the pair is played again: %v", err))
		}
		t.Close()
		select {
		case <-ctx.Done():
			return pair, games, ctx.Err()
		case <-time.After(firstReplayPause << drops):
		}
	}
}

// playOnce plays the pair's opening with both colours.
func (t *Table) playOnce(ctx context.Context, number int) (pair results.Pair, games [2]*game, err error) {
	pair.Number = number
	for i, colorOfA := range colors {
		g := &game{conditions: t.conditions, tables: t.plan.Tables, opening: t.plan.Openings[(number-1)%len(t.plan.Openings)]}
		if odds := t.conditions.Odds; odds != "" {
			g.opening, _ = atOdds(g.opening, odds, colorOfA) // The plan has only those that suit.
		}
		g.seats[colorOfA], g.seats[colorOfA.Other()] = t.a, t.b
		if err := g.play(ctx); err != nil {
			return pair, games, err
		}
		pair.Games[i], games[i] = g.record(colorOfA), g
	}
	return pair, games, nil
}

// Close ends the players.
func (t *Table) Close() {
	t.a.vacate()
	t.b.vacate()
}
