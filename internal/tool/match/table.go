package match

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
)

// table plays one pair of games after another, and keeps its players running between them.
type table struct {
	plan Plan
	a, b *seat
}

func newTable(plan Plan) *table {
	return &table{plan: plan, a: &seat{side: new(*plan.A)}, b: &seat{side: new(*plan.B)}}
}

// choose gives the sides these options beside their own, from the next game on.
func (t *table) choose(a, b member.Settings) {
	t.a.choose(slices.Concat(t.plan.A.options.Chosen, a))
	t.b.choose(slices.Concat(t.plan.B.options.Chosen, b))
}

// play plays a pair, and begins it again if the link to a remote engine drops.
func (t *table) play(ctx context.Context, opening openings.Opening) (results.Pair, [2]*game, error) {
	for drops := 0; ; drops++ {
		pair, games, err := t.playOnce(ctx, opening)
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

// playOnce plays an opening with both colours.
func (t *table) playOnce(ctx context.Context, opening openings.Opening) (pair results.Pair, games [2]*game, err error) {
	for i, colorOfA := range colors {
		games[i] = t.newGame(opening, colorOfA)
		if err := games[i].play(ctx); err != nil {
			return pair, games, err
		}
		pair.Games[i] = games[i].record(colorOfA)
	}
	return pair, games, nil
}

func (t *table) newGame(opening openings.Opening, colorOfA board.Color) *game {
	g := &game{conditions: t.plan.conditions, tables: t.plan.Tables, opening: opening}
	if odds := g.conditions.Odds; odds != "" {
		g.opening, _ = atOdds(opening, odds, colorOfA) // The plan has only those that suit.
	}
	g.seats[colorOfA], g.seats[colorOfA.Other()] = t.a, t.b
	return g
}

// Close ends the players.
func (t *table) Close() {
	t.a.vacate()
	t.b.vacate()
}
