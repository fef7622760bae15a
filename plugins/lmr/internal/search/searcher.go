// Package search finds the native engine's move: iterative deepening over an alpha-beta search
// with late move reductions, on any number of threads that share one hash table (Lazy SMP).
//
// To follow a search, read searcher.go, deepen.go, node.go and quiesce.go. The steps that
// node.go calls have a file each, and all their numbers are in tuning.go. Searchers that share a
// table are in team.go, and their searching together in joint.go.
package search

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

// Searcher runs one search at a time, and remembers what each learned for the next.
// The zero value is not ready: use [New] or [Team.Join].
type Searcher struct {
	// Options may be changed between searches.
	Options Options

	team    *Team
	workers []*worker
	learned bool      // it has searched since it was last cleared
	weaker  *Searcher // searches in its place under a handicap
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
	line := Line{Moves: r.pv.moves[:r.pv.length], Score: r.score, Bound: r.bound, Depth: r.depth, SelDepth: r.selDepth}
	if known, bound := tableScore(r.result, 0); r.proved && bound.improves(known, r.score) {
		line.Score, line.Bound = known, Exact
	}
	return line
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
	// TableHits counts the positions that were found in the endgame tables.
	TableHits int64
}

// Result is a search's best line, which has no moves if the position has none.
type Result struct {
	Line
	Nodes int64
}

// New returns a searcher that is a team by itself.
func New() *Searcher { return new(Team).Join() }

// Prepare takes the memory that the options call for, so that the next search starts at once.
func (s *Searcher) Prepare() error {
	s.hireWorkers()
	s.Options.network() // unpacks the built-in one
	return s.team.prepareTable()
}

func (s *Searcher) hireWorkers() {
	for len(s.workers) < s.Options.Threads {
		s.workers = append(s.workers, newWorker(len(s.workers) == 0))
	}
	s.workers = slices.Delete(s.workers, s.Options.Threads, len(s.workers))
}

// Clear forgets all that earlier searches learned, in a time that does not grow with the table.
func (s *Searcher) Clear() {
	s.team.clearTable()
	if !s.learned {
		return
	}
	s.learned = false
	for _, w := range s.workers {
		*w.experience = experience{}
	}
}

// Close takes the searcher out of its team, and gives back its memory. It cannot search again.
func (s *Searcher) Close() {
	if s.team != nil {
		s.team.leave()
	}
	if s.weaker != nil {
		s.weaker.Close()
	}
	s.team, s.workers, s.weaker = nil, nil, nil
}

// Search finds the best move in a game's current position. It ends at a limit or with ctx, and
// calls report, if that is set, on the caller's goroutine. It fails only for want of memory.
func (s *Searcher) Search(ctx context.Context, game *board.Game, limits Limits, report func(Progress)) (Result, error) {
	if s.Options.Handicap != (Handicap{}) {
		return s.searchHandicapped(ctx, game, limits, report)
	}
	started := time.Now()
	moves := rootMoves(game.Position(), limits.Moves)
	if len(moves) == 0 {
		return Result{Line: Line{Score: matedAt(0) * Score(count(game.Position().InCheck())), Bound: Exact}}, nil
	}
	s.hireWorkers()
	j := &job{game: game, moves: moves, limits: limits, done: ctx.Done(), report: report, workers: s.workers, started: started}
	j.rankMoves(&s.Options)
	j.planTime(&s.Options)
	if err := s.team.begin(s, j); err != nil {
		return Result{}, err
	}
	defer s.team.end(j)
	s.learned = true
	s.runWorkers(j)

	main := s.workers[0]
	chosen := main
	if main.stopped || limits.Clock != nil {
		chosen = s.bestWorker()
	}
	if main.stopped || chosen != main || j.untold {
		j.tell(chosen)
	}
	return Result{Line: chosen.best[0].line(), Nodes: j.nodes()}, nil
}

// runWorkers is Lazy SMP: the helpers search the same tree as the main worker, until it ends,
// and help only by filling the table.
func (s *Searcher) runWorkers(j *job) {
	for _, w := range s.workers {
		w.best = w.best[:0]
		w.published.Store(0)
	}
	var helpers sync.WaitGroup
	for _, w := range s.workers[1:] {
		helpers.Go(func() {
			if !j.mustStop() {
				w.prepare(j, &s.Options)
				w.deepen()
			}
		})
	}
	s.workers[0].prepare(j, &s.Options)
	s.workers[0].deepen()
	j.stop.Store(true)
	helpers.Wait()
}

// bestWorker returns the main worker, unless a helper saw deeper and found a better score.
func (s *Searcher) bestWorker() *worker {
	chosen := s.workers[0]
	for _, w := range s.workers[1:] {
		if s.Options.MultiPV > 1 || len(w.best) == 0 {
			continue
		}
		if theirs, ours := &w.best[0], &chosen.best[0]; theirs.bound == Exact && theirs.depth > ours.depth && theirs.score > ours.score {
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
