// Package explore is the command that settles a position and checks a repertoire.
package explore

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/web"
)

// Endless is the budget of work that goes on until it is stopped.
const Endless = explore.Endless

// Terms say who explores, and for how long.
type Terms struct {
	Config config.Config
	Start  roster.Starter
	// Pool, if set, has its workers search.
	Pool    *pool.Pool
	Reading pgn.Options
	Budget  time.Duration
	// Limits, if set, are those of every search.
	Limits analysis.Limits
	// JSON replaces the words on Stdout.
	JSON           bool
	Stdout, Stderr io.Writer
}

// Job is an exploration that is kept in a file.
type Job struct {
	Terms
	File string
	// Root is nil for the one that the file was last used with.
	Root *analysis.Path
	// Imports are the paths of PGN files to be checked.
	Imports []string
	// Removals are lines, as people type them, whose last moves are to be taken out of the user's.
	Removals []string
	// PGN and HTML are paths, or empty. Force lets them replace files that exist.
	PGN, HTML string
	Force     bool
	// Serve shows the tree as a live board until the job is interrupted, on Port or for 0 on any.
	// Budget is then for each position that is settled, and unless it is Endless the root is the first.
	Serve bool
	Port  int
}

// Run does the job. However the exploring ends, it gives the answer so far and writes the exports.
func (j Job) Run(ctx context.Context) (err error) {
	plan := files.Plan{
		Inputs:  append(roster.Files(j.Config), j.Imports...),
		Outputs: []files.Output{{Path: j.PGN}, {Path: j.HTML, Mode: files.Page}},
		Stdout:  j.Stdout, Force: j.Force,
	}
	mode := store.Mode(j.Budget > 0 || len(j.Imports)+len(j.Removals) > 0 || j.Serve)
	if mode == store.Write {
		plan.Outputs = append(plan.Outputs, files.Output{Path: j.File, Mode: files.Resume})
	} else {
		plan.Inputs = append(plan.Inputs, j.File)
	}
	if err := cmp.Or(plan.Check(), readable(j.Imports)); err != nil {
		return err
	}
	if _, err := os.Stat(j.File); err != nil && len(j.Removals) > 0 {
		return err
	}
	screen := newScreen(j.Stderr)
	notify := screen.say
	var server *web.Server
	if j.Serve {
		if server, err = web.Listen(j.Port, screen.say); err != nil {
			return err
		}
		defer server.Close()
		notify = server.Notify
	}
	opened, explorer, err := j.open(j.File, mode, notify)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, opened.Close()) }()
	if err := j.remove(opened.Store, screen); err != nil {
		return err
	}
	first, skipped, err := j.importGames(ctx, opened.Store, screen)
	if err != nil {
		return err
	}
	root, err := j.chooseRoot(opened.Store, first, mode)
	if err != nil {
		return err
	}

	if j.Budget > 0 {
		err = opened.StartExploring(ctx, explorer)
	}
	if err == nil && j.Serve {
		err = j.serve(ctx, server, opened, explorer, plan.Printer())
		root = cmp.Or(opened.Store.Places().Root, root)
	} else if err == nil && j.Budget > 0 {
		stop := screen.follow(j.Budget, func() explore.Answer { return explorer.Answer(root) })
		err = explorer.Settle(ctx, root.Position(), j.Budget)
		stop()
	}
	switch failure := j.report(explorer, root, plan.Printer()); {
	case ctx.Err() != nil && !j.Serve && failure == nil:
		return fmt.Errorf("interrupted; %s holds what was found, and the same command goes on from there", j.File)
	case errors.Is(failure, store.ErrDamaged):
		return failure
	case err == nil && failure == nil && skipped > 0:
		return fmt.Errorf("%d of the games or lines could not be read", skipped)
	default:
		return errors.Join(err, failure)
	}
}

func (t Terms) open(path string, mode store.Mode, notify func(string)) (*session.Session, *explore.Explorer, error) {
	opened, err := session.Members{Config: t.Config, Start: t.Start, Pool: t.Pool, Notify: notify}.Open(path, mode)
	if err != nil {
		return nil, nil, err
	}
	explorer := opened.Explorer()
	explorer.Limits = t.Limits
	return opened, explorer, nil
}

// chooseRoot returns the job's root, or else the last one, or else where the first imported game starts.
// A writer remembers it. The live board starts afresh from a new root, but not when its own command is run again.
func (j Job) chooseRoot(s *store.Store, imported *analysis.Path, mode store.Mode) (*analysis.Path, error) {
	places := s.Places()
	root := cmp.Or(j.Root, places.Root, imported, analysis.NewPath(board.Start()))
	switch {
	case mode == store.Read:
		return root, s.Err()
	case j.Serve && j.Root != nil && root.String() != places.Given.String():
		places = store.Places{Given: root}
	case !j.Serve && root.String() != places.Root.String():
		places = store.Places{}
	}
	places.Root = root
	return root, cmp.Or(s.SetPlaces(places), s.Locate(root))
}

// serve shows the tree as a live board until ctx ends.
func (j Job) serve(ctx context.Context, server *web.Server, opened *session.Session, explorer *explore.Explorer, stdout io.Writer) error {
	setup := web.Setup{Title: filepath.Base(j.File), Explorer: explorer, Committee: opened.Committee()}
	if j.Budget != Endless {
		setup.Budget = j.Budget
	}
	if j.Budget > 0 {
		setup.Searcher = web.NewSearcher(explorer, opened.Runner)
	}
	if _, err := fmt.Fprintln(stdout, server.Address()); err != nil {
		return err
	}
	fmt.Fprintln(j.Stderr, "quorum: open that address in a browser on this machine; Ctrl-C ends it")
	return server.Serve(ctx, setup)
}

// report prints the answer and writes the exports, unless the file proves damaged.
func (j Job) report(explorer *explore.Explorer, root *analysis.Path, stdout io.Writer) error {
	answer, audit := explorer.Answer(root), explorer.Audit()
	var words, game, page bytes.Buffer
	var err error
	if j.JSON {
		err = writeJSON(&words, render.NewAnswerJSON(answer, audit))
	} else {
		words.WriteString(render.Text(render.Answer(answer, audit)...))
	}
	if j.PGN != "" {
		outline, whole := explorer.Outline(root.Position(), web.PGNLimit)
		if err = errors.Join(err, annotate.WriteTree(&game, explorer.Tree, root, outline)); !whole {
			fmt.Fprintf(j.Stderr, "quorum: %s has the %d positions nearest the best line; give another root for the rest\n", j.PGN, web.PGNLimit)
		}
	}
	if j.HTML != "" {
		err = errors.Join(err, web.WriteTree(&page, filepath.Base(j.File), explorer, answer, audit))
	}
	if fault := explorer.Store.Err(); errors.Is(fault, store.ErrDamaged) {
		return fault
	} else if err != nil {
		return err
	}
	_, err = words.WriteTo(stdout)
	return errors.Join(err, export(j.PGN, &game), export(j.HTML, &page))
}

// export replaces a file whole, unless its path is empty.
func export(path string, text *bytes.Buffer) error {
	if path == "" {
		return nil
	}
	return files.WriteFile(path, text.Bytes())
}

func writeJSON[T render.AnswerJSON | suiteReport](w io.Writer, content T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(content)
}
