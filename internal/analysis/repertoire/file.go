// Package repertoire is the plan that checks one side's prepared moves. docs/repertoire.md describes it to users.
//
// file.go makes one graph of all the chapters, and played.go follows games through it; neither needs an engine.
// check.go has the moves reviewed, and gaps.go finds the replies that have no answer.
package repertoire

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// File is a repertoire, with each position once however many lines lead to it.
type File struct {
	// Side is the user's.
	Side board.Color
	// Games counts the played games that have been compared with it, and Departures are where those left it.
	Games      int
	Departures []Departure

	// positions are in the order of the file, with a line before its variations.
	positions []*Position
	byKey     map[uint64]*Position
}

// Position is a position of the file.
type Position struct {
	// Path is the first line that leads to it, and Chapter has that line.
	Path    *analysis.Path
	Chapter *Chapter
	// Moves are the file's moves here. There is none where a line ends.
	Moves []Move

	// met lists the opponents' moves from here in played games, once for each game.
	met []meeting
}

// Move is a move of the file, with the first chapter that gives it.
type Move struct {
	board.Move
	Chapter *Chapter
}

// Chapter is one of the file's games. Number counts them from 1, and Name may be empty.
type Chapter struct {
	Number int
	Name   string
}

func (c *Chapter) String() string {
	return strings.TrimSuffix(fmt.Sprintf("chapter %d: %s", c.Number, c.Name), ": ")
}

// New returns an empty repertoire for a side.
func New(side board.Color) *File { return &File{Side: side, byKey: map[uint64]*Position{}} }

// Add adds a chapter with all its variations.
func (f *File) Add(number int, game *pgn.Game) {
	if len(game.Moves) == 0 {
		return // It has only words.
	}
	// Programs without a tag for a chapter's name put it where the players would be.
	players := strings.Trim(game.Known("White")+" – "+game.Known("Black"), " –")
	f.addLine(&Chapter{number, cmp.Or(game.Known("ChapterName"), players, game.Known("Event"))}, analysis.NewPath(game.Start), game.Moves)
}

func (f *File) addLine(chapter *Chapter, path *analysis.Path, line []pgn.Move) {
	before := make([]*analysis.Path, len(line))
	for i, move := range line {
		if move.Move != board.NoMove {
			if at := f.position(chapter, path); !at.has(move.Move) {
				at.Moves = append(at.Moves, Move{move.Move, chapter})
			}
		}
		before[i], path = path, path.After(move.Move)
	}
	f.position(chapter, path)
	for i, move := range line {
		for _, variation := range move.Variations {
			f.addLine(chapter, before[i], variation.Moves)
		}
	}
}

// position returns the position at the end of a path, which it adds if it is new.
func (f *File) position(chapter *Chapter, path *analysis.Path) *Position {
	at := f.byKey[path.Board().Key()]
	if at == nil {
		at = &Position{Path: path, Chapter: chapter}
		f.byKey[path.Board().Key()], f.positions = at, append(f.positions, at)
	}
	return at
}

func (p *Position) has(move board.Move) bool {
	return slices.ContainsFunc(p.Moves, func(m Move) bool { return m.Move == move })
}

// usersTurn reports whether the user is to move in a position.
func (f *File) usersTurn(at *Position) bool { return at.Path.Board().SideToMove() == f.Side }

// answers reports whether the file has a move after a reply, by whatever order of moves.
func (f *File) answers(at *Position, reply board.Move) bool {
	after := at.Path.Board().After(reply)
	next := f.byKey[after.Key()]
	return next != nil && len(next.Moves) > 0
}

// Moves counts the user's moves. One that several lines have in the same position counts once.
func (f *File) Moves() (count int) {
	for _, at := range f.positions {
		if f.usersTurn(at) {
			count += len(at.Moves)
		}
	}
	return count
}

// Conflicts returns the positions in which the file gives the user more than one move.
func (f *File) Conflicts() (conflicts []*Position) {
	for _, at := range f.positions {
		if f.usersTurn(at) && len(at.Moves) > 1 {
			conflicts = append(conflicts, at)
		}
	}
	return conflicts
}
