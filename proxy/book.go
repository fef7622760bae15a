package proxy

import (
	"cmp"

	"github.com/quorum/quorum/internal/book"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
)

// openingBook is the committee's book. The zero value is none.
type openingBook struct {
	*book.Book
	release func()
}

// openBook replaces the book with the GUI's, or else the config's. One that is bad is named, and play goes on without it.
func (c *Committee) openBook() {
	c.closeBook()
	path := cmp.Or(c.options.BookFile(), c.config.Book)
	if path == "" || !c.options.OwnBook() {
		return
	}
	opened, err := book.Open(path)
	if err != nil {
		c.env.say("%v; play goes on without it", err)
		return
	}
	c.book = openingBook{opened, c.own(func() { _ = opened.Close() })} // It was only read.
}

func (c *Committee) closeBook() {
	if c.book.Book != nil {
		c.book.release()
	}
	c.book = openingBook{}
}

// lookUp returns the book's moves in a position of standard chess.
func (c *Committee) lookUp(root *position.Root) (moves []engine.MoveShare) {
	if c.book.Book == nil || root.Game() == nil || root.Game().Position().IsChess960() {
		return nil
	}
	var last board.Move
	if before, move := root.Before(); before != nil {
		last, _ = before.Game().Position().ParseUCI(string(move))
	}
	choices, err := c.book.Choices(root.Game().Position(), last)
	if err != nil {
		c.env.say("%v; play goes on without it", err)
		c.closeBook()
	}
	for _, choice := range choices {
		moves = append(moves, engine.MoveShare{Move: root.Spell(choice.Move), Share: choice.Share})
	}
	return moves
}
