package explore

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/roster"
)

// Suite explores each position of an EPD file in a tree of its own, and counts those solved.
type Suite struct {
	Terms
	File string
}

type suiteReport struct {
	Version int           `json:"version"`
	Results []suiteResult `json:"results"`
	Summary struct {
		Suite struct {
			Positions int `json:"positions"`
			Committee int `json:"committee"`
		} `json:"suite"`
	} `json:"summary"`
}

type suiteResult struct {
	Line int    `json:"line"`
	FEN  string `json:"fen"`
	Move string `json:"move"`
	SAN  string `json:"san"`
	// Solved is nil for a position that sets no task.
	Solved    *bool `json:"solved,omitempty"`
	Positions int   `json:"positions"`
}

// Run does the job. If it is interrupted, it gives the count so far.
func (s Suite) Run(ctx context.Context) error {
	if err := (files.Plan{Inputs: append(roster.Files(s.Config), s.File), Stdout: s.Stdout}).Check(); err != nil {
		return err
	}
	screen := newScreen(s.Stderr)
	var records []pgn.Record
	skipped, err := readEach(ctx, s.File, screen, func(text io.Reader) func() error {
		reader := pgn.NewEPDReader(text, s.File, s.Reading)
		return func() error {
			record, err := reader.Read()
			if err == nil && record.Position.HasLegalMove() {
				records = append(records, record)
			}
			return err
		}
	})
	if err != nil || len(records) == 0 {
		return cmp.Or(err, fmt.Errorf("%s holds no position with a legal move", s.File))
	}
	report := suiteReport{Version: render.JSONVersion, Results: []suiteResult{}}
	err = s.solveAll(ctx, records, &report, screen)
	if len(report.Results) > 0 {
		err = cmp.Or(s.summarize(report), err)
	}
	if err == nil && skipped > 0 {
		return fmt.Errorf("%d of the file's entries could not be read", skipped)
	}
	return err
}

func (s Suite) solveAll(ctx context.Context, records []pgn.Record, report *suiteReport, screen *screen) error {
	opened, explorer, err := s.open("", store.Write, screen.say)
	if err != nil {
		return err
	}
	defer opened.Close()
	if err := opened.StartExploring(ctx, explorer); err != nil {
		return err
	}
	bar := progress.NewBar(s.Stderr, "positions")
	for i, record := range records {
		bar.Show(i, len(records))
		if err := opened.Forget(); err != nil {
			return err
		}
		result, err := s.solve(ctx, explorer, record)
		if bar.Clear(); err != nil {
			return err
		}
		report.add(result)
		if !s.JSON {
			if _, err := fmt.Fprintln(s.Stdout, result); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Suite) solve(ctx context.Context, explorer *explore.Explorer, record pgn.Record) (suiteResult, error) {
	root := analysis.NewPath(record.Position).Position()
	err := cmp.Or(explorer.Settle(ctx, root, s.Budget), ctx.Err())
	result := suiteResult{Line: record.Line, FEN: record.Position.FEN(), Positions: explorer.Store.Positions()}
	best, known := explorer.Tree.Node(root).Best()
	if known {
		result.Move, result.SAN = best.Move.UCI(record.Position.IsChess960()), record.Position.SAN(best.Move)
	}
	if record.IsTest() {
		result.Solved = new(review.Solves(&record, best.Move, new(best.Score.UCI())))
	}
	return result, err
}

func (r suiteResult) String() string {
	text := fmt.Sprintf("line %d: %s", r.Line, cmp.Or(r.SAN, "no move"))
	switch {
	case r.Solved == nil:
		return text
	case *r.Solved:
		return text + ", solved"
	default:
		return text + ", not solved"
	}
}

func (r *suiteReport) add(result suiteResult) {
	r.Results = append(r.Results, result)
	if result.Solved != nil {
		r.Summary.Suite.Positions++
		if *result.Solved {
			r.Summary.Suite.Committee++
		}
	}
}

func (s Suite) summarize(report suiteReport) error {
	if s.JSON {
		return writeJSON(s.Stdout, report)
	}
	_, err := fmt.Fprintf(s.Stdout, "Solved %d of %d.\n", report.Summary.Suite.Committee, report.Summary.Suite.Positions)
	return err
}
