package web

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/exercise"
	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/web/page"
)

// lookTime is how long the members follow the board after a move, before they go back to the reviews.
const lookTime = 15 * time.Second

// App says what the application shows beside its board, which must have a Searcher.
type App struct {
	Setup
	Library *library.Library
	Trainer *exercise.Trainer
	Members Members
	// Reading is for the files that the page is given, and Limit says in words what a move gets.
	Reading pgn.Options
	Limit   string
}

// Members are those that review games.
type Members interface {
	// Engines returns the store's number for each.
	Engines() []analysis.EngineID
	// NewGame has them forget what they have seen.
	NewGame()
}

// application is the state that all of its open pages share.
type application struct {
	App
	board    *liveBoard
	turns    turns
	reviews  reviews
	training training
	// discarded are the games that were removed last.
	discarded atomic.Pointer[[]*pgn.Game]
}

// ServeApp shows a store's games, board and exercises until ctx ends, which is no error. It reviews the games meanwhile.
func (s *Server) ServeApp(ctx context.Context, app App) error {
	a := &application{App: app, reviews: reviews{wake: make(chan struct{}, 1), interrupt: func() {}}}
	app.Searcher = sharedSearcher{app.Searcher, &a.turns}
	a.board = newBoard(app.Setup, s)
	a.board.lent = func() bool { return a.turns.waits(lingering) }

	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	background.Go(func() { a.review(ctx) })
	background.Go(func() { a.Library.Maintain(ctx, a.turns.idle) })
	return s.serve(ctx, a.board, page.WriteApp, a.routes())
}

func (a *application) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for name, handler := range map[string]http.HandlerFunc{
		"status": answering(a.status), "leave": answering(a.leave), "stop": answering(a.stop), "resume": answering(a.resume),
		"list": answering(a.list), "totals": answering(a.totals), "game": answering(a.game), "player": answering(a.setPlayer),
		"add": withBody(a.add), "discard": answering(a.discard), "restore": answering(a.restore),
		"games.pgn": download(a.writePGN), "games.html": download(a.writePage),
		"exercise": answering(a.nextExercise), "answer": answering(a.answer),
	} {
		mux.HandleFunc("POST /"+name, handler)
	}
	return mux
}

func (a *application) status(context.Context, details) (page.AppStatus, error) {
	status := page.AppStatus{Version: a.Library.Version(), Reviews: a.progress()}
	a.board.mu.Lock()
	defer a.board.mu.Unlock()
	status.Status = a.board.status()
	return status, nil
}

// leave frees the members from a board that the user has turned away from.
func (a *application) leave(ctx context.Context, d details) (page.AppStatus, error) {
	a.board.leave()
	return a.status(ctx, d)
}

// sharedSearcher is the board's, when the members have other work too.
type sharedSearcher struct {
	Searcher
	turns *turns
}

func (s sharedSearcher) Watch(ctx context.Context, at analysis.Position) error {
	watch := func(ctx context.Context) error { return s.Searcher.Watch(ctx, at) }
	look, cancel := context.WithTimeout(ctx, lookTime)
	defer cancel()
	if err := s.turns.do(look, atTheBoard, watch); look.Err() == nil {
		return err
	}
	return s.turns.do(ctx, lingering, watch)
}

func (s sharedSearcher) Settle(ctx context.Context, root analysis.Position, budget time.Duration) error {
	return s.turns.do(ctx, atTheBoard, func(ctx context.Context) error { return s.Searcher.Settle(ctx, root, budget) })
}
