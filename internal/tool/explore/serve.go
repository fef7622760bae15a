package explore

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/quorum/quorum/internal/tool/explore/live"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// serve shows the tree as a live board until ctx ends, and returns the root that was settled last.
func (j Job) serve(ctx context.Context, server *live.Server, t *tree.Tree, root *tree.Path, screen *screen, stdout io.Writer) (*tree.Path, error) {
	setup := live.Setup{Title: filepath.Base(j.File), Tree: t, Config: j.Config, Say: screen.say}
	if j.Budget != Endless {
		setup.Budget = j.Budget
	}
	board, err := live.New(setup, root)
	if err != nil {
		return nil, fmt.Errorf("%s has a board that cannot be read: %w", j.File, err)
	}
	if setup.Budget > 0 {
		board.SettleFirst(root)
	}
	var searcher live.Searcher
	if j.Budget > 0 {
		explorer, err := j.convene(ctx, t, board.Notify)
		if err != nil {
			return nil, err
		}
		defer explorer.Panel.Close()
		searcher = explorer
	}
	if _, err := fmt.Fprintln(stdout, server.Address()); err != nil {
		return nil, err
	}
	screen.say("open that address in a browser on this machine; Ctrl-C ends it")
	if err := server.Serve(ctx, board, searcher); err != nil {
		return nil, err
	}
	var last tree.Place
	if err := t.Do(func() { last = t.Header().Root }); err != nil {
		return nil, err
	}
	return last.Path()
}

// Thoughts lists the members that take part, with the line of each that is searching a position just now.
func (e *Explorer) Thoughts(at *tree.Path) (thoughts []tree.Opinion) {
	for _, seat := range e.Panel.Seats() {
		thought := tree.Opinion{Member: seat.Name}
		if searched, line, ok := seat.Thinking(); ok && searched.Position().Key() == at.Position().Key() {
			thought.Line = line
		}
		thoughts = append(thoughts, thought)
	}
	return thoughts
}
