// Package gui is the committee as a GUI meets it: with an analysis file, "go infinite" reads and grows
// a stored tree. docs/uci.md describes it to users.
//
// gui.go holds the store for the length of one analysis, and display.go shows its values as an engine's lines.
package gui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

const (
	// loadPatience is how long an analysis waits for members other than the judge to get ready.
	loadPatience = 2 * time.Second
	// judgePatience is how long it waits for a judge that has failed, before the committee takes over.
	judgePatience = 5 * time.Second
)

// Committee is an engine that lends its members, as [proxy.Committee] does.
type Committee interface {
	engine.Engine
	Lend(engine.Request) (proxy.Loan, bool)
}

// Engine is a committee whose infinite analysis is kept in its analysis file, if it has one.
// It holds that file only while it analyses.
type Engine struct{ Committee }

// Search implements engine.Engine. What the tree cannot answer, the committee does.
func (e Engine) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	if loan, lent := e.Lend(req); lent {
		result, err := analyse(ctx, loan, req.Report)
		if err != nil {
			req.Report(engine.Info{Text: strings.ReplaceAll(err.Error(), "\n", " ") + "; this analysis goes on without the file"})
		}
		if unfinished := err != nil && ctx.Err() == nil; result.Move != engine.NoMove && !unfinished {
			return result, nil
		}
	}
	return e.Committee.Search(ctx, req)
}

// analyse shows what the store knows, and grows that until ctx ends. It has no move if it has shown none.
func analyse(ctx context.Context, loan proxy.Loan, report func(engine.Info)) (engine.Result, error) {
	root, err := rootOf(loan.Position)
	if err != nil {
		return engine.Result{}, err
	}
	d := newDisplay(loan, root, report)
	if err = showStored(d); err == nil && ctx.Err() == nil {
		err = grow(ctx, d)
	}
	return d.result(), err
}

func rootOf(position engine.Position) (analysis.Position, error) {
	start, err := analysis.ParsePath(position.FEN)
	if err != nil {
		return analysis.Position{}, err
	}
	return start.After(analysis.LegalPart(*start.Board(), position.Moves...)...).Position(), nil
}

// showStored shows the stored lines, if they are today's judge's. It comes before the file is opened for writing,
// which checks it whole and waits for the disk. It fails only if another run is writing.
func showStored(d *display) error {
	release, err := files.Reserve(d.Config.AnalysisFile)
	if err != nil {
		return err
	}
	defer release()
	if peeked, err := store.Peek(d.Config.AnalysisFile); err == nil {
		s := d.members().On(peeked)
		defer s.Close() // Whatever is wrong with the file shows again when it is opened for writing.
		if hasJudged(s, d.Loan, d.root) {
			d.show(s, false)
		}
	}
	return nil
}

// hasJudged reports whether the master was the store's last judge. Until it has started, its name must tell.
func hasJudged(s *session.Session, loan proxy.Loan, root analysis.Position) bool {
	identity, known := loan.Members[loan.Config.Master].Identity()
	if !known {
		return s.Tree.Node(root).Judge == loan.Config.Master
	}
	master := slices.IndexFunc(loan.Config.Engines, func(e config.Engine) bool { return e.Name == loan.Config.Master })
	return s.Store.JudgedBy(identity.Name, runner.Fingerprint(loan.Config.Engines[master], identity))
}

// grow has the members grow the tree until ctx ends or the answer is exact, and frees the store.
func grow(ctx context.Context, d *display) (err error) {
	s, err := d.members().Open(d.Config.AnalysisFile, store.Write)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, s.Close()) }()
	s.Config.Engines, s.Notify = awaitMembers(ctx, d.Loan), d.say
	err = s.StartMembers(ctx, runner.Resources{Lent: d.Members, Parallel: d.Config.Parallel, Patience: judgePatience})
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	d.say(fmt.Sprintf("the analysis is kept in %s, and its values are %s's", d.Config.AnalysisFile, s.Runner.Members()[0]))
	defer d.follow(s)()

	explorer := s.Explorer()
	explorer.Runner = s.Runner
	judge, _ := d.Members[s.Runner.Members()[0]].Identity()
	if most, _ := judge.Option(member.MultiPV); d.restricted() || int64(d.lines) > max(most.Max, 1) {
		return explorer.GrowAmong(ctx, d.root, d.lines, d.Moves)
	}
	return explorer.Grow(ctx, d.root, d.lines)
}

// awaitMembers returns the master, and the other members that are soon ready.
func awaitMembers(ctx context.Context, loan proxy.Loan) []config.Engine {
	return slices.DeleteFunc(slices.Clone(loan.Config.Engines), func(entry config.Engine) bool {
		m := loan.Members[entry.Name]
		waiting, cancel := context.WithDeadline(ctx, m.Status().Preparing.Add(loadPatience))
		defer cancel()
		_ = m.AwaitReady(waiting) // The runner deals with one that has failed.
		return entry.Name != loan.Config.Master && m.Status().Loading
	})
}
