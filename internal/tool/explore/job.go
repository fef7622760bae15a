package explore

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/explore/answer"
	"github.com/quorum/quorum/internal/tool/explore/live"
	"github.com/quorum/quorum/internal/tool/explore/panel"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/internal/web/page"
)

// pgnLimit is how many positions an exported game spells out.
const pgnLimit = 100_000

// Terms say who explores, and for how long.
type Terms struct {
	Config  config.Config
	Start   roster.Starter
	Reading pgn.Options
	Budget  time.Duration
	// MoveTime or Nodes, if set, is the effort of every search.
	MoveTime time.Duration
	Nodes    int64
	// JSON replaces the words on Stdout.
	JSON           bool
	Stdout, Stderr io.Writer
}

// Job is an exploration that is kept in a file.
type Job struct {
	Terms
	File string
	// Root is nil for the one that the file was last used with.
	Root *tree.Path
	// Imports are the paths of PGN files to be checked.
	Imports []string
	// PGN and HTML are paths, or empty. Force lets them replace files that exist.
	PGN, HTML string
	Force     bool
	// Serve shows the tree as a live board until the job is interrupted, on Port or for 0 on any.
	// Budget is then for each position that is settled, and unless it is Endless the root is the first.
	Serve bool
	Port  int
}

// Run does the job. If it is interrupted, it still gives the answer so far.
func (j Job) Run(ctx context.Context) (err error) {
	plan := files.Plan{
		Inputs:  append(roster.Files(j.Config), j.Imports...),
		Outputs: []files.Output{{Path: j.PGN}, {Path: j.HTML, Mode: files.Page}},
		Stdout:  j.Stdout, Force: j.Force,
	}
	writes := j.Budget > 0 || len(j.Imports) > 0 || j.Serve
	if writes {
		plan.Outputs = append(plan.Outputs, files.Output{Path: j.File, Mode: files.Resume})
	} else {
		plan.Inputs = append(plan.Inputs, j.File)
	}
	if err := cmp.Or(plan.Check(), readable(j.Imports)); err != nil {
		return err
	}
	var server *live.Server
	if j.Serve {
		if server, err = live.Listen(j.Port); err != nil {
			return err
		}
		defer server.Close()
	}
	t, err := tree.Open(j.File, writes)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, t.Close()) }()
	screen := newScreen(j.Stderr)
	t.Tables = j.openTables(screen)
	defer t.Tables.Close()

	first, skipped, err := importGames(ctx, t, j.Imports, j.Reading, screen)
	if err != nil {
		return err
	}
	root, err := j.chooseRoot(t, first, writes)
	if err == nil && j.Serve {
		root, err = j.serve(ctx, server, t, root, screen, plan.Printer())
	} else if err == nil && j.Budget > 0 {
		err = j.explore(ctx, t, root, screen)
	}
	if err = cmp.Or(err, t.Save()); err != nil {
		return err
	}
	switch err := j.report(t, root, plan.Printer()); {
	case err != nil:
		return err
	case ctx.Err() != nil && !j.Serve:
		return fmt.Errorf("interrupted; %s holds what was found, and the same command goes on from there", j.File)
	case skipped > 0:
		return fmt.Errorf("%d of the games could not be read", skipped)
	default:
		return nil
	}
}

// chooseRoot returns the job's root, or else the last one, or else where the first imported game starts.
func (j Job) chooseRoot(t *tree.Tree, imported *tree.Path, remember bool) (root *tree.Path, err error) {
	fault := t.Do(func() {
		last := t.Header().Root
		if root = j.Root; root == nil && last.FEN == "" {
			root = imported
		}
		if root == nil {
			root, err = last.Path()
		}
		if remember && err == nil {
			j.remember(t.EditHeader(), root.Place())
		}
	})
	return root, cmp.Or(fault, err)
}

// remember stores the root. The live board starts afresh from a new one, but not when its own command is run again.
func (j Job) remember(header *tree.Header, root tree.Place) {
	switch {
	case j.Serve && j.Root != nil && !root.Equal(header.Board.Given):
		header.Shown, header.Board = tree.Place{}, tree.Board{Given: root}
	case !j.Serve && !root.Equal(header.Root):
		header.Shown, header.Board = tree.Place{}, tree.Board{}
	}
	header.Root = root
}

func (j Job) explore(ctx context.Context, t *tree.Tree, root *tree.Path, screen *screen) error {
	explorer, err := j.convene(ctx, t, screen.say)
	if err != nil {
		return err
	}
	defer explorer.Panel.Close()
	defer screen.follow(j.Budget, func() (a answer.Answer) {
		_ = t.Do(func() { a = answer.Read(t, root) }) // the explorer reports a fault
		return a
	})()
	return explorer.Settle(ctx, root, j.Budget)
}

func (j Job) report(t *tree.Tree, root *tree.Path, stdout io.Writer) error {
	var result answer.Answer
	var outline answer.Outline
	var exported page.Tree
	err := t.Do(func() {
		if result = answer.Read(t, root); j.PGN != "" {
			outline = answer.ReadOutline(t, root, pgnLimit)
		}
		if j.HTML != "" {
			exported = live.Export(t, result)
		}
	})
	if err != nil {
		return err
	}
	if j.JSON {
		err = result.WriteJSON(stdout)
	} else {
		_, err = io.WriteString(stdout, result.Text())
	}
	if outline.Cut {
		fmt.Fprintf(j.Stderr, "quorum: %s has the %d positions nearest the best line; give another root for the rest\n", j.PGN, pgnLimit)
	}
	writePage := func(w io.Writer) error { return page.WriteTree(w, filepath.Base(j.File), exported) }
	return errors.Join(err, export(j.PGN, outline.WritePGN), export(j.HTML, writePage))
}

// export replaces a file whole, unless its path is empty.
func export(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return err
	}
	return files.WriteFile(path, text.Bytes())
}

// convene starts the members, to work on a tree.
func (t Terms) convene(ctx context.Context, on *tree.Tree, notify func(message string)) (*Explorer, error) {
	setup := panel.Setup{Config: t.Config, Start: t.Start, Notify: notify, CountNodes: t.Nodes > 0}
	if err := on.Do(func() { setup.Reference, setup.Scale = on.Header().Reference, on.Header().Scale }); err != nil {
		return nil, err
	}
	members, err := panel.Open(ctx, setup)
	if err != nil {
		return nil, err
	}
	return &Explorer{Tree: on, Panel: members, Effort: cmp.Or(t.MoveTime, time.Duration(t.Nodes)*time.Microsecond)}, nil
}

func (t Terms) openTables(screen *screen) *syzygy.Tables {
	tables, faults := syzygy.Open(t.Config.Syzygy)
	for _, fault := range faults {
		screen.say(fault.Error())
	}
	return tables
}
