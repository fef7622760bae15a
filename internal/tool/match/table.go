package match

import (
	"context"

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

// play plays the opening of the pair with this number, with both colours.
func (t *Table) play(ctx context.Context, number int) (pair results.Pair, games [2]*game, err error) {
	pair.Number = number
	for i, colorOfA := range colors {
		g := &game{conditions: t.conditions, tables: t.plan.Tables, opening: t.plan.Openings[(number-1)%len(t.plan.Openings)]}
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
