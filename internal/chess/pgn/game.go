// Package pgn reads and writes games in Portable Game Notation, and reads positions in EPD.
//
// The readers stream, and take files as people and programs save them. The writer is strict.
package pgn

import (
	"errors"
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
)

// Game is one game with its annotations.
type Game struct {
	// Tags are in file order. Write takes Result, FEN, SetUp and Variant from the fields below instead.
	Tags  []Tag
	Start board.Position
	// Chess960 marks a game of Chess960, even if it has the standard start.
	Chess960 bool
	// Comments come before the first move.
	Comments []string
	// Moves are the main line.
	Moves  []Move
	Result Result
	// Line is where the game starts in the file that it was read from.
	Line int
	// Faults are the mistakes in its text. Each has cost the rest of its own line of moves, which is
	// kept there as a comment that starts with "Not read:". Partial says that the main line is one of those.
	Faults  []*textfile.Error
	Partial bool
}

// Tag is a named fact about a game.
type Tag struct {
	Name, Value string
}

// The tags that a game's own fields stand for.
const (
	resultTag  = "Result"
	fenTag     = "FEN"
	setUpTag   = "SetUp"
	variantTag = "Variant"
)

// Move is a move and all that is said about it.
type Move struct {
	// Move is a legal move, or board.NoMove for a null move, which passes the turn.
	Move board.Move
	NAGs []NAG
	// Comments are written as one, since some programs keep only the last.
	Comments []string
	// Variations are lines that could have been played instead of this move.
	Variations []Variation
}

// NAG is a numeric annotation glyph, such as 1 for a good move.
type NAG uint8

// Variation is a line in brackets.
type Variation struct {
	// Before are the comments before its first move, and After those that follow its closing bracket.
	Before, After []string
	Moves         []Move
}

// Result is how a game ended.
type Result string

// The results.
const (
	WhiteWins  Result = "1-0"
	BlackWins  Result = "0-1"
	Draw       Result = "1/2-1/2"
	Unfinished Result = "*"
)

// The results that only an arbiter gives. The standard does not know them.
const (
	DoubleForfeit   Result = "0-0"
	WhiteDrawsAlone Result = "1/2-0"
	BlackDrawsAlone Result = "0-1/2"
)

// Tag returns the value of a tag, named in any case, or "" if the game does not have it.
func (g *Game) Tag(name string) string {
	for _, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// Known returns a tag's value without the question marks that stand for what is unknown.
func (g *Game) Known(name string) string { return strings.TrimRight(g.Tag(name), "?. ") }

// play makes a move, which may be a null move, or says why it cannot be made.
func play(pos *board.Position, move board.Move) error {
	switch {
	case move == board.NoMove && pos.InCheck():
		return errors.New("a null move cannot answer a check")
	case move == board.NoMove:
		pos.PlayNull()
	case pos.IsLegal(move):
		pos.Play(move)
	default:
		return fmt.Errorf("%v is illegal in %s", move, pos.FEN())
	}
	return nil
}
