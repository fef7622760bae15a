// Package open is the command that shows a user's games, board and exercises in the browser.
package open

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/exercise"
	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/internal/web"
)

// Job is a run of the application.
type Job struct {
	// File is the store, and Games are the files and folders whose games are added to it.
	File    string
	Games   []string
	Reading pgn.Options
	// Names are the user's in the games. Without any the last ones stand.
	Names []string
	// Limits are what a move gets in a review, on average.
	Limits results.Limits
	Config config.Config
	Start  roster.Starter
	// Pool, if set, has its workers search.
	Pool *pool.Pool
	// Version is Quorum's own.
	Version string
	// Port is 0 for any that is free. Browse, if set, opens an address in the user's browser.
	Port   int
	Browse func(address string) error

	Stdout, Stderr io.Writer
}

// Run serves the application until ctx ends, which is no error.
func (j Job) Run(ctx context.Context) (err error) {
	games, err := pgn.Files(j.Games...)
	if err != nil {
		return err
	}
	plan := files.Plan{Inputs: append(roster.Files(j.Config), games...), Outputs: []files.Output{{Path: j.File, Mode: files.Resume}}, Stdout: j.Stdout}
	if err := plan.Check(); err != nil {
		return err
	}
	server, err := web.Listen(j.Port, j.say)
	if err != nil {
		return err
	}
	defer server.Close()
	opened, err := session.Members{Config: j.Config, Start: j.Start, Pool: j.Pool, Notify: server.Notify}.Open(j.File, store.Write)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, opened.Close()) }()
	for _, path := range games {
		j.add(ctx, opened.Store, path, server)
	}
	app, err := j.prepare(ctx, opened)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(j.Stdout, server.Address()); err != nil {
		return err
	}
	j.say("that address is the application, for a browser on this machine; Ctrl-C ends it")
	if j.Browse != nil {
		go j.browse(server.Address()) // Some browsers return only when they are closed.
	}
	return server.ServeApp(ctx, app)
}

func (j Job) say(message string) { fmt.Fprintln(j.Stderr, "quorum:", render.OneLine(message)) }

func (j Job) browse(address string) {
	if err := j.Browse(address); err != nil {
		j.say(fmt.Sprintf("cannot start a browser (%v), so open the address yourself", err))
	}
}

// add keeps a file's games. What cannot be read costs only itself.
func (j Job) add(ctx context.Context, into *store.Store, path string, server *web.Server) {
	file, err := os.Open(path)
	if err != nil {
		server.Notify(err.Error())
		return
	}
	defer file.Close()
	added, err := library.Add(ctx, into, library.Input{Name: path, Text: file, Reading: j.Reading, Fault: func(fault error) { server.Notify(fault.Error()) }})
	if j.say(web.AddedText(path, added)); err != nil && ctx.Err() == nil {
		server.Notify(err.Error())
	}
}

// prepare starts the members, and reads the list of games.
func (j Job) prepare(ctx context.Context, opened *session.Session) (app web.App, err error) {
	if j.Config.Rules == config.Unchecked {
		return app, fmt.Errorf("%s leaves the rules unchecked, and a review needs them", j.Config.Path)
	}
	player := cmp.Or(strings.Join(j.Names, library.NameSeparator+" "), opened.Store.Player())
	places := opened.Store.Places()
	places.Root = cmp.Or(places.Root, analysis.NewPath(board.Start()))
	if err := cmp.Or(opened.Store.SetPlaces(places), opened.Store.SetPlayer(player)); err != nil {
		return app, err
	}
	reviewer, err := opened.Reviewer(ctx, analyse.Limits(j.Limits))
	if err != nil {
		return app, err
	}
	opened.Runner.Patience = 0 // The page says that the judge is down, and the work goes on when it is back.
	explorer := opened.Explorer()
	explorer.Runner, explorer.Pool = opened.Runner, reviewer.Pool
	app = web.App{Trainer: exercise.NewTrainer(reviewer), Members: opened.Runner, Reading: j.Reading, Limit: j.Limits.String()}
	app.Setup = web.Setup{Title: filepath.Base(j.File), Explorer: explorer, Committee: reviewer.Committee, Searcher: web.NewSearcher(explorer, opened.Runner)}
	app.Library, err = library.Open(reviewer, fmt.Sprint(j.Version, j.Config.Syzygy))
	return app, err
}
