// Package position follows the game that the GUI sends, and applies its rules to what members say.
package position

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
)

// Game follows the GUI's positions. Each is nearly always the last one and a move or two, so
// only the new moves are replayed.
type Game struct {
	// Unchecked makes positions and moves opaque text.
	Unchecked bool
	// TwoSides says that White and Black take turns all the same, as in the variants of UCI_Variant.
	TwoSides bool
	// Chess960 says that the GUI plays that game, and so spells castling as king takes rook.
	Chess960 bool

	given  engine.Position // as the GUI spelled it
	board  *board.Game     // nil until a position has been accepted
	before board.Position  // before its last move
	spellings
}

// spellings are a game as members are sent it, with castling written in each of its two ways.
type spellings struct {
	standard, chess960 engine.Position
	needs960           bool // the start's castling rights mean nothing in standard chess
}

// Set makes position the current one, or says what is wrong with it.
func (g *Game) Set(position engine.Position) error {
	if g.Unchecked {
		g.given, g.standard, g.chess960 = position, position, position
		return nil
	}
	if !g.leadsTo(position) {
		if err := g.restart(position); err != nil {
			return err
		}
	}
	for ply := len(g.given.Moves); ply < len(position.Moves); ply++ {
		move, err := g.board.Position().ParseUCI(string(position.Moves[ply]))
		if err != nil {
			g.board = nil
			return fmt.Errorf("position: move %d of the list: %w", ply+1, err)
		}
		g.before = *g.board.Position()
		g.board.Push(move)
		g.standard.Moves = append(g.standard.Moves, engine.Move(move.UCI(false)))
		g.chess960.Moves = append(g.chess960.Moves, engine.Move(move.UCI(true)))
	}
	g.given = position
	return nil
}

func (g *Game) leadsTo(next engine.Position) bool {
	played := g.given.Moves
	return g.board != nil && next.FEN == g.given.FEN && next.Notation == "" &&
		len(next.Moves) >= len(played) && slices.Equal(next.Moves[:len(played)], played)
}

func (g *Game) restart(position engine.Position) error {
	*g = Game{Chess960: g.Chess960}
	if err := uci.CheckStart(position); err != nil {
		return err
	}
	if position.Notation != "" {
		return fmt.Errorf(`position: %q is not chess; for other games set rules = "unchecked"`, position.Notation)
	}
	start, err := board.ParseSetup(cmp.Or(position.FEN, board.StartFEN), g.Chess960)
	if err != nil {
		return fmt.Errorf("position: %w", err)
	}
	if position.FEN != "" {
		g.standard.FEN = start.FEN()
		g.chess960.FEN = g.standard.FEN
	}
	g.board, g.needs960 = board.NewGame(start), start.IsChess960()
	return nil
}

// Root returns the current position for one search.
func (g *Game) Root(searchMoves []engine.Move) *Root {
	r := &Root{spellings: g.spellings, spell960: g.Chess960 || g.needs960}
	if !g.Unchecked {
		r.game, r.before = g.board.Clone(), g.before
		r.mover = new(r.game.Position().SideToMove())
	} else if g.TwoSides {
		r.mover = moverIn(g.given)
	}
	r.restrict(searchMoves)
	return r
}

// moverIn counts whose turn it is without knowing the rules. It is nil if the start does not say.
func moverIn(position engine.Position) *board.Color {
	fields := strings.Fields(cmp.Or(position.FEN, board.StartFEN))
	if position.Notation != "" || len(fields) < 2 || fields[1] != "w" && fields[1] != "b" {
		return nil
	}
	if whiteBegan, even := fields[1] == "w", len(position.Moves)%2 == 0; whiteBegan == even {
		return new(board.White)
	}
	return new(board.Black)
}
