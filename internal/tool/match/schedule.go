package match

import (
	"bytes"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
)

// Schedule says which pairs to play, and takes them when they are played. Any goroutine calls it.
type Schedule interface {
	// Next returns the number of a pair, if any is left.
	Next() (number int, left bool)
	// Options returns those that the sides have beside their own, just before the pair begins.
	Options(number int) (a, b member.Settings)
	// Record takes a pair, with its games if a PGN file is kept. An error ends the play.
	Record(ctx context.Context, pair results.Pair, pgn []byte) error
}

// play plays a schedule's pairs, here or on a pool. Those in progress when ctx ends are dropped.
func (p Plan) play(ctx context.Context, schedule Schedule) error {
	if p.remote != nil {
		return p.playOnPool(ctx, schedule)
	}
	tables, ctx := errgroup.WithContext(ctx)
	for range max(1, p.Concurrency) {
		tables.Go(func() error { return p.playAtTable(ctx, schedule) })
	}
	return tables.Wait()
}

func (p Plan) playAtTable(ctx context.Context, schedule Schedule) error {
	t := newTable(p)
	defer t.Close()
	for number, left := schedule.Next(); left; number, left = schedule.Next() {
		t.choose(schedule.Options(number))
		pair, games, err := t.play(ctx, p.opening(number))
		if err != nil {
			return err
		}
		pair.Number = number
		if err := p.record(ctx, schedule, pair, games); err != nil {
			return err
		}
	}
	return nil
}

func (p Plan) opening(number int) openings.Opening {
	return p.Openings[(number-1)%len(p.Openings)]
}

func (p Plan) record(ctx context.Context, schedule Schedule, pair results.Pair, games [2]*game) error {
	var text bytes.Buffer
	for i := 0; p.keepsPGN && i < len(games); i++ {
		if err := pgn.Write(&text, games[i].pgn(results.Round(pair.Number, i))); err != nil {
			return err
		}
	}
	return schedule.Record(ctx, pair, text.Bytes())
}
