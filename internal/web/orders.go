package web

import (
	"errors"
	"fmt"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
)

// lineLimit is how many plies the board's line may have.
const lineLimit = 4000

var (
	errMovedOn   = errors.New("the board has moved on, so that move was not made")
	errTooLong   = fmt.Errorf("the board takes a line of at most %d plies", lineLimit)
	errNoMembers = errors.New("no member runs under --budget 0")
)

// details are all that a request can say. None of it is ever taken for a file or a program.
type details struct {
	Ply int `json:"ply"`
	// Moves are in UCI notation, and From is the FEN of the position that the user made them in.
	From  string   `json:"from"`
	Moves []string `json:"moves"`
	Text  string   `json:"text"`
	// Games are the numbers of some of the user's games.
	Games []store.GameID `json:"games"`
}

// order changes the board, or says why it has not.
type order func(*liveBoard, details) error

// orders are what a page can ask for, by the last part of the address.
var orders = map[string]order{
	"go":     (*liveBoard).goTo,
	"line":   func(b *liveBoard, d details) error { return b.advance(d, b.visit) },
	"play":   func(b *liveBoard, d details) error { return b.advance(d, b.play) },
	"enter":  (*liveBoard).enter,
	"load":   (*liveBoard).load,
	"remove": (*liveBoard).remove,
	"undo":   (*liveBoard).undo,
	"dismiss": func(b *liveBoard, _ details) error {
		b.server.takeNotices(true)
		return nil
	},
	"new":    func(b *liveBoard, _ details) error { return b.setUp(board.Start()) },
	"settle": steering(func(b *liveBoard) { b.search.settle(b.shown) }),
	"follow": steering(func(b *liveBoard) { b.search.follow() }),
	"pause":  steering(func(b *liveBoard) { b.search.pause() }),
	"visit": steering(func(b *liveBoard) {
		if b.search.settling != nil {
			b.show(b.search.settling)
		}
	}),
}

// respond follows an order, if there is one, and returns what to show. The change is on the disk by then.
func (b *liveBoard) respond(act order, d details) page.View {
	b.mu.Lock()
	defer b.mu.Unlock()
	var refusal string
	if act != nil {
		if err := act(b, d); err != nil {
			refusal = err.Error()
		}
		b.reading = reading{}
		b.save()
	}
	b.attend()
	view := b.view()
	view.Refusal = refusal
	b.steer()
	return view
}

func steering(act func(*liveBoard)) order {
	return func(b *liveBoard, _ details) error {
		if b.Searcher == nil {
			return errNoMembers
		}
		act(b)
		return nil
	}
}

func (b *liveBoard) goTo(d details) error {
	b.show(b.end.UpTo(d.Ply))
	return nil
}

// advance makes moves in the position shown, and hands on where they lead.
func (b *liveBoard) advance(d details, arrive func(*analysis.Path) error) error {
	if d.From != b.shown.Board().FEN() {
		return errMovedOn
	}
	end, err := extend(b.shown, d.Moves)
	if err != nil {
		return err
	}
	return arrive(end)
}

// load replaces the line with moves from any position, such as those of a game.
func (b *liveBoard) load(d details) error {
	start, err := board.ParseFEN(d.From)
	if err != nil {
		return err
	}
	end, err := extend(analysis.NewPath(start), d.Moves)
	if err == nil {
		err = b.visit(end)
		b.end = b.shown
	}
	return err
}

func extend(at *analysis.Path, moves []string) (*analysis.Path, error) {
	if len(moves) > lineLimit {
		return nil, errTooLong
	}
	for _, text := range moves {
		move, err := at.Board().ParseUCI(text)
		if err != nil {
			return nil, err
		}
		at = at.After(move)
	}
	return at, nil
}

// visit shows a path, and leaves the tree as it is.
func (b *liveBoard) visit(at *analysis.Path) error {
	if at.Ply() > max(lineLimit, b.end.Ply()) {
		return errTooLong
	}
	b.show(at)
	return nil
}

// play shows a path that goes on from the position shown. Its moves join the tree as the user's.
func (b *liveBoard) play(end *analysis.Path) error {
	from := b.shown.Ply()
	if err := b.visit(end); err != nil {
		return err
	}
	for ply := from + 1; ply <= end.Ply(); ply++ {
		if err := b.store.ImportMove(end.UpTo(ply-1), end.UpTo(ply).Move()); err != nil {
			return err
		}
	}
	return nil
}

// setUp begins a new line.
func (b *liveBoard) setUp(start board.Position) error {
	b.show(analysis.NewPath(start))
	b.end = b.shown
	return nil
}
