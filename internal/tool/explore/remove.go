package explore

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
)

// remove takes the job's removals out of the user's lines. If one is refused, the others are put back.
func (j Job) remove(s *store.Store, screen *screen) error {
	var undo store.Removal
	var reports []string
	places := s.Places()
	for _, text := range j.Removals {
		line, removed, err := removeLine(s, text, cmp.Or(j.Root, places.Root))
		if err != nil {
			return errors.Join(fmt.Errorf("--remove: %w", err), s.Restore(undo))
		}
		undo = append(removed, undo...)
		reports = append(reports, fmt.Sprintf("removed the last move of %s, which with what only it led to makes %d of your moves", spell(line), len(removed)))
		for _, place := range []**analysis.Path{&places.Root, &places.Line, &places.Settling} {
			if *place != nil && (*place).UpTo(line.Ply()).String() == line.String() {
				*place = line.Parent()
			}
		}
	}
	for _, report := range reports {
		screen.say(report)
	}
	if reports == nil {
		return nil
	}
	return s.SetPlaces(places)
}

// removeLine reads moves from the first of these where they are the user's: where the root's moves begin, the starting position, and the root.
func removeLine(s *store.Store, text string, root *analysis.Path) (*analysis.Path, store.Removal, error) {
	start := analysis.NewPath(board.Start())
	var unread, refusal error
	for _, from := range []*analysis.Path{cmp.Or(root, start).UpTo(0), start, cmp.Or(root, start)} {
		typed, err := analysis.ParseFlags(from.Board().FEN(), text, from.Board().IsChess960())
		if err != nil {
			unread = cmp.Or(unread, errors.Unwrap(err), err)
			continue
		}
		_, moves := typed.Moves()
		if len(moves) == 0 {
			return nil, nil, errors.New("give the moves that lead to the one to remove, and that one")
		}
		line := from.After(moves...)
		removed, err := s.Remove(line)
		if !errors.Is(err, store.ErrNotYours) {
			return line, removed, err
		}
		refusal = cmp.Or(refusal, fmt.Errorf("the last move of %s %w", spell(line), err))
	}
	return nil, nil, cmp.Or(refusal, unread)
}

func spell(line *analysis.Path) string {
	start, moves := line.Moves()
	return render.Moves(start, moves...)
}
