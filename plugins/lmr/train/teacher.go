package train

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// mateScore stands for any mate. It is beyond maxLabel, so mates steer games but are not learned.
const mateScore = 30000

// teacher asks an engine for its best lines.
type teacher struct {
	engine       engine.Engine
	depth, lines int
}

// line is a series of legal moves, with its score in centipawns for the side that starts it.
type line struct {
	moves []board.Move
	end   board.Position
	score int
}

func (t *teacher) prepare(ctx context.Context) error {
	if t.lines > 1 {
		identity := t.engine.Identity()
		option, ok := identity.Option("MultiPV")
		if !ok {
			return fmt.Errorf("%s has no MultiPV option, so it gives one line, not %d", identity.Name, t.lines)
		}
		if err := t.engine.SetOption(ctx, option.Name, strconv.Itoa(t.lines)); err != nil {
			return err
		}
	}
	return t.engine.Ready(ctx)
}

func (t *teacher) Close() error { return t.engine.Close() }

// ask returns the teacher's lines, best first, for the given moves or else for any. Those without
// an exact score are left out.
func (t *teacher) ask(ctx context.Context, position *board.Position, moves []board.Move) ([]line, error) {
	limits := engine.Limits{Depth: &t.depth}
	for _, move := range moves {
		limits.SearchMoves = append(limits.SearchMoves, engine.Move(move.UCI(false)))
	}
	latest := make([]engine.Info, t.lines)
	fen := fenWithoutClocks(position)
	_, err := t.engine.Search(ctx, engine.Request{
		Position: engine.Position{FEN: fen},
		Limits:   limits,
		OnInfo: func(info engine.Info) {
			rank := max(info.MultiPV, 1)
			if rank <= len(latest) && info.Score != nil && info.Score.Bound == engine.Exact && len(info.PV) > 0 {
				latest[rank-1] = info
			}
		},
	})
	if err != nil {
		return nil, fmt.Errorf("the teacher failed on %s: %w", fen, err)
	}
	if err := ctx.Err(); err != nil {
		return nil, err // the search was cut short, so its scores are not to be trusted
	}
	lines := make([]line, 0, len(latest))
	for _, info := range latest {
		if info.Score == nil {
			continue
		}
		l, err := newLine(position, info)
		if err != nil {
			return nil, fmt.Errorf("the teacher's line %v from %s: %w", info.PV, fen, err)
		}
		lines = append(lines, l)
	}
	return lines, nil
}

// fenWithoutClocks hides the fifty-move clock. Engines shrink their scores as it runs, and
// the network cannot see it.
func fenWithoutClocks(position *board.Position) string {
	const boardFields = 4
	return strings.Join(strings.Fields(position.FEN())[:boardFields], " ") + " 0 1"
}

func newLine(start *board.Position, info engine.Info) (line, error) {
	l := line{moves: make([]board.Move, len(info.PV)), end: *start, score: info.Score.Value}
	if info.Score.Mate {
		l.score = -mateScore
		if info.Score.Value > 0 {
			l.score = mateScore
		}
	}
	for i, text := range info.PV {
		move, err := l.end.ParseUCI(string(text))
		if err != nil {
			return line{}, err
		}
		l.moves[i] = move
		l.end.Play(move)
	}
	return l, nil
}
