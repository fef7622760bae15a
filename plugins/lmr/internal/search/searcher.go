// Package search finds the native engine's move: iterative deepening over an alpha-beta search
// with late move reductions, on any number of threads that share one hash table (Lazy SMP).
//
// To follow a search, read searcher.go, deepen.go, node.go and quiesce.go. The steps that
// node.go calls have a file each, and all their numbers are in tuning.go.
package search

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

// Searcher runs one search at a time, and remembers what each learned for the next.
// The zero value is not ready: use [New].
type Searcher struct {
	// Options may be changed between searches.
	Options Options

	table   table
	workers []*worker
}

// Line is a move with the play that is expected to follow it.
type Line struct {
	// Moves is the principal variation. It is valid until the search goes on or another starts.
	Moves           []board.Move
	Score           Score
	Bound           Bound
	Depth, SelDepth int
}

func (r *rootMove) line() Line {
	return Line{Moves: r.pv.moves[:r.pv.length], Score: r.score, Bound: r.bound, Depth: r.depth, SelDepth: r.selDepth}
}

// Progress is a report on one of the best lines.
type Progress struct {
	Line
	// Rank is 1 for the best line.
	Rank  int
	Nodes int64
	Time  time.Duration
	// HashFull is the used part of the hash table, in thousandths.
	HashFull int
}

// Result is a search's best line, which has no moves if the position has none.
type Result struct {
	Line
	Nodes int64
}

// New returns a searcher with the default options. It takes its memory when first needed.
func New() *Searcher { return &Searcher{Options: DefaultOptions()} }

// Prepare takes the memory that the options call for, so that the next search starts at once.
func (s *Searcher) Prepare() error {
	if err := s.allocate(); err != nil {
		return err
	}
	s.table.touch()
	s.Options.network() // unpacks the built-in one
	return nil
}

func (s *Searcher) allocate() error {
	for len(s.workers) < s.Options.Threads {
		s.workers = append(s.workers, &worker{table: &s.table, main: len(s.workers) == 0})
	}
	s.workers = slices.Delete(s.workers, s.Options.Threads, len(s.workers))
	err := s.table.resize(s.Options.HashMB)
	if err != nil { // the next search makes do with a size that worked
		s.Options.HashMB = cmp.Or(len(s.table.buckets)/bucketsPerMB, DefaultOptions().HashMB)
	}
	return err
}

// Clear forgets all that earlier searches learned, in a time that does not grow with the table.
func (s *Searcher) Clear() {
	s.table.clear()
	for _, w := range s.workers {
		w.history, w.corrections = history{}, corrections{}
	}
}

// Close gives back the searcher's memory.
func (s *Searcher) Close() {
	s.table.free()
	s.workers = nil
}

// Search finds the best move in a game's current position. It ends at a limit or with ctx, and
// calls report, if that is set, on the caller's goroutine. It fails only for want of memory.
func (s *Searcher) Search(ctx context.Context, game *board.Game, limits Limits, report func(Progress)) (Result, error) {
	started := time.Now()
	moves := rootMoves(game.Position(), limits.Moves)
	if len(moves) == 0 {
		return Result{Line: Line{Score: matedAt(0) * Score(count(game.Position().InCheck())), Bound: Exact}}, nil
	}
	if err := s.allocate(); err != nil {
		return Result{}, err
	}
	s.table.newSearch()
	j := &job{
		game: game, moves: moves, limits: limits, done: ctx.Done(), report: report,
		workers: s.workers, started: started, clockStart: started,
	}
	if limits.Clock != nil {
		j.budget = newBudget(*limits.Clock, &s.Options.Tuning)
	}

	// Lazy SMP: the helpers search the same tree, and help only by filling the table.
	main := s.workers[0]
	var helpers sync.WaitGroup
	for _, w := range s.workers {
		if w.prepare(j, &s.Options); w != main {
			helpers.Go(w.deepen)
		}
	}
	main.deepen()
	j.stop.Store(true)
	helpers.Wait()

	chosen := main
	if main.stopped || limits.Clock != nil {
		chosen = s.bestWorker()
	}
	if main.stopped || chosen != main {
		j.tell(chosen)
	}
	return Result{Line: chosen.best[0].line(), Nodes: j.nodes()}, nil
}

// bestWorker returns the main worker, unless a helper saw deeper and found a better score.
func (s *Searcher) bestWorker() *worker {
	chosen := s.workers[0]
	for _, w := range s.workers[1:] {
		theirs, ours := &w.best[0], &chosen.best[0]
		if s.Options.MultiPV == 1 && theirs.bound == Exact && theirs.depth > ours.depth && theirs.score > ours.score {
			chosen = w
		}
	}
	return chosen
}

// rootMoves returns the legal moves that are allowed, or all of them if none is.
func rootMoves(p *board.Position, allowed []board.Move) []board.Move {
	var legal board.MoveList
	p.LegalMoves(&legal)
	moves := legal.Moves()
	isAllowed := func(m board.Move) bool { return slices.Contains(allowed, m) }
	if slices.ContainsFunc(moves, isAllowed) {
		moves = slices.DeleteFunc(moves, func(m board.Move) bool { return !isAllowed(m) })
	}
	return moves
}
