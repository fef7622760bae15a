package analysis

import (
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
)

// Game is a run of positions: a game, a part of a suite, or a game in a vote log.
type Game struct {
	// Number counts the games that are analysed, from 1.
	Number int
	Title  string
	// Record is the game as it was read, if it came from PGN. Then Positions has one entry
	// before each of its moves, and one after the last.
	Record *pgn.Game
	// Unrelated says that the positions do not follow from each other.
	Unrelated bool
	Chess960  bool
	Positions []*Position
	// CutShort says that the analysis ended within this game.
	CutShort bool
}

// Position is one position, and what the committee made of it.
type Position struct {
	// Board is nil in a game whose rules are unknown.
	Board *board.Position
	// Name is a move number, or what a suite calls the position.
	Name string
	// Played is the move that leads to the next position, if one is known to.
	Played engine.Move
	// Comment is what the input says about that move, without any earlier analysis.
	Comment string
	// Test is the suite's entry, if that has answers.
	Test *pgn.Record

	review.Answer
	// Finding is the review of Played, or nil.
	Finding *review.Finding
}

// player returns the name of a side's player, or nothing.
func (g *Game) player(side board.Color) string {
	if g.Record == nil {
		return ""
	}
	return knownTag(g.Record, side.String())
}

// movesFrom returns at most so many of the moves that were played from a position on.
func (g *Game) movesFrom(ply, most int) (moves []board.Move) {
	for _, position := range g.Positions[ply:] {
		if len(moves) == most || position.Played == engine.NoMove {
			break
		}
		moves = append(moves, position.played())
	}
	return moves
}

// played returns the move that was played, or NoMove.
func (p *Position) played() board.Move {
	for _, move := range p.legal(p.Played) {
		return move
	}
	return board.NoMove
}

// legal returns as much of a line as can be played.
func (p *Position) legal(line ...engine.Move) (moves []board.Move) {
	at := *p.Board
	for _, text := range line {
		move, err := at.ParseUCI(string(text))
		if err != nil {
			break
		}
		moves = append(moves, move)
		at.Play(move)
	}
	return moves
}

// san writes a line in SAN or, without rules, as it is.
func (p *Position) san(line ...engine.Move) (words []string) {
	if p.Board == nil {
		for _, move := range line {
			words = append(words, string(move))
		}
		return words
	}
	at := *p.Board
	for _, move := range p.legal(line...) {
		words = append(words, at.SAN(move))
		at.Play(move)
	}
	return words
}

// turned reports whether the mover's scores must be turned to be White's. Without rules, they stay the mover's.
func (p *Position) turned() bool {
	return p.Board != nil && p.Board.SideToMove() == board.Black
}
