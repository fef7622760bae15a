package live

import (
	"errors"
	"fmt"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/explore/tree"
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
}

// order changes the board, or says why it has not.
type order func(*Board, details) error

// orders are what a page can ask for, by the last part of the address.
var orders = map[string]order{
	"go":     (*Board).goTo,
	"line":   func(b *Board, d details) error { return b.advance(d, b.visit) },
	"play":   func(b *Board, d details) error { return b.advance(d, b.play) },
	"enter":  (*Board).enter,
	"new":    func(b *Board, _ details) error { return b.setUp(board.Start()) },
	"settle": steering(func(b *Board) { b.search.settle(b.shown) }),
	"follow": steering(func(b *Board) { b.search.follow() }),
	"pause":  steering(func(b *Board) { b.search.pause() }),
	"visit": steering(func(b *Board) {
		if b.search.settling != nil {
			b.show(b.search.settling)
		}
	}),
}

// respond follows an order, if there is one, and returns what to show. The change is on the disk by then.
func (b *Board) respond(act order, d details) page.View {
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

func steering(act func(*Board)) order {
	return func(b *Board, _ details) error {
		if b.search.searcher == nil {
			return errNoMembers
		}
		act(b)
		return nil
	}
}

func (b *Board) goTo(d details) error {
	b.show(upTo(b.end, d.Ply))
	return nil
}

// advance makes moves in the position shown, and hands on where they lead.
func (b *Board) advance(d details, arrive func(*tree.Path) error) error {
	at := b.shown
	if d.From != at.Position().FEN() {
		return errMovedOn
	}
	if len(d.Moves) > lineLimit {
		return errTooLong
	}
	for _, text := range d.Moves {
		move, err := at.Position().ParseUCI(text)
		if err != nil {
			return err
		}
		at = at.After(move)
	}
	return arrive(at)
}

// visit shows a path, and leaves the tree as it is.
func (b *Board) visit(at *tree.Path) error {
	if at.Ply() > max(lineLimit, b.end.Ply()) {
		return errTooLong
	}
	b.show(at)
	return nil
}

// play shows a path that goes on from the position shown. Its moves join the tree as the user's, if they are new to it.
func (b *Board) play(end *tree.Path) error {
	from := b.shown.Ply()
	if err := b.visit(end); err != nil {
		return err
	}
	b.use(func(t *tree.Tree) {
		for at := end; at.Ply() > from; at = at.Parent() {
			if t.Node(at.Parent()).Edge(at.Move()) == nil {
				t.Import(&pgn.Game{Start: *at.Parent().Position(), Moves: []pgn.Move{{Move: at.Move()}}})
			}
		}
	})
	return nil
}

// setUp begins a new line.
func (b *Board) setUp(start board.Position) error {
	b.show(tree.NewPath(start))
	b.end = b.shown
	return nil
}
