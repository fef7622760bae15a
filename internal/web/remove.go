package web

import (
	"errors"
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
)

// removal is a line that was taken out, with the board as it was.
type removal struct {
	moves      store.Removal
	end, shown *analysis.Path
}

// remove takes the last move on the board out of the user's lines, and steps back.
func (b *liveBoard) remove(d details) error {
	switch {
	case d.From != b.shown.Board().FEN():
		return errors.New("the board has moved on, so nothing was removed")
	case b.shown.Parent() == nil:
		return errors.New("go to the move that you want to remove")
	}
	moves, err := b.store.Remove(b.shown)
	if err != nil {
		return fmt.Errorf("%s %w", name(b.shown), err)
	}
	b.removals = append(b.removals, removal{moves, b.end, b.shown})
	if root := b.search.settling; root != nil && same(root.UpTo(b.shown.Ply()), b.shown) {
		b.search.follow()
	}
	b.show(b.shown.Parent())
	b.end, b.audit.until = b.shown, time.Time{}
	return nil
}

// undo puts back what was removed last.
func (b *liveBoard) undo(details) error {
	if len(b.removals) == 0 {
		return errors.New("nothing has been removed")
	}
	last := b.removals[len(b.removals)-1]
	b.removals = b.removals[:len(b.removals)-1]
	b.show(last.shown)
	b.end, b.audit.until = last.end, time.Time{}
	return b.store.Restore(last.moves)
}

// lastRemoval says what undo would put back.
func (b *liveBoard) lastRemoval() string {
	if len(b.removals) == 0 {
		return ""
	}
	last := b.removals[len(b.removals)-1]
	return fmt.Sprintf("Removed %s: %s of yours.", name(last.shown), count(len(last.moves), "move"))
}
