package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/plugins/engine"
)

// mostTurningPoints is how many of a game's marked moves are picked out.
const mostTurningPoints = 6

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
	Positions []*Position
	// CutShort says that the analysis ended within this game.
	CutShort bool
}

// Position is one position, and what the committee made of it.
type Position struct {
	// Path is nil in a game whose rules are unknown.
	Path *analysis.Path
	// Chess960 says that castling is written as the king taking its rook.
	Chess960 bool
	// Name is a move number, or what a suite calls the position.
	Name string
	// Played is the move that leads to the next position, if one is known to.
	Played engine.Move
	// Comment is what the input says about that move, without any earlier analysis.
	Comment string
	// Test is the suite's entry, if that has answers.
	Test *pgn.Record
	// Wanted says that the position is to be analysed, and Judged that its move is to be reviewed too.
	Wanted, Judged bool
	// Only, if not empty, are the only moves to consider.
	Only []board.Move

	// Move is the committee's choice, and Vote how it came about. Vote is nil if no member has searched.
	Move engine.Move
	Vote *engine.Vote
	// Lines are the best moves in order, if more than one was asked for.
	Lines []analysis.Line
	// Score is the position's value for the side to move, or nil. Ending is the rule that gives it, if one does.
	Score  *analysis.Score
	Ending value.Ending
	// Judge names the member whose search gives the score, and Depth is that search's. A rule's score has neither.
	Judge string
	Depth int
	// Finding is the review of Played, or nil.
	Finding *Finding
}

// NewGame returns the main line of a game that was read. Words finds what a move's comments say to people.
func NewGame(record *pgn.Game, words func(comments []string) string) *Game {
	game, chess960 := &Game{Title: Title(record), Record: record}, record.Chess960 || record.Start.IsChess960()
	path := analysis.NewPath(record.Start)
	for _, move := range record.Moves {
		p := NewPosition(path, chess960)
		if p.Comment = words(move.Comments); move.Move != board.NoMove {
			p.Played = engine.Move(move.Move.UCI(chess960))
		}
		game.Positions, path = append(game.Positions, p), path.After(move.Move)
	}
	game.Positions = append(game.Positions, NewPosition(path, chess960))
	return game
}

// Title names a game by its players, event, date and result.
func Title(record *pgn.Game) string {
	parts := []string{cmp.Or(record.Known("White"), "White") + " – " + cmp.Or(record.Known("Black"), "Black"), record.Known("Event"), record.Known("Date")}
	if record.Result != pgn.Unfinished {
		parts = append(parts, string(record.Result))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Want marks the positions from a move on as wanted, and in them a player's moves as judged, or everyone's if the name is empty.
// It reports whether the player is in the game.
func (g *Game) Want(fromMove int, player string) bool {
	judged := [2]bool{}
	for _, side := range []board.Color{board.White, board.Black} {
		judged[side] = g.Record != nil && g.Record.PlayedBy(player, side)
	}
	for _, p := range g.Positions {
		p.Wanted = p.Path == nil || p.Board().FullmoveNumber() >= fromMove
		p.Judged = p.Wanted && g.Record != nil && p.Played != "" && judged[p.Board().SideToMove()]
	}
	return g.Record == nil || judged[board.White] || judged[board.Black]
}

// NewPosition returns a position that is named by its move number.
func NewPosition(path *analysis.Path, chess960 bool) *Position {
	return &Position{Path: path, Chess960: chess960 || path.Board().IsChess960(), Name: pgn.MoveNumber(path.Board())}
}

// Board returns the position, or nil if the rules are unknown.
func (p *Position) Board() *board.Position {
	if p.Path == nil {
		return nil
	}
	return p.Path.Board()
}

// Read returns a move of this position, or NoMove if it is none.
func (p *Position) Read(text engine.Move) board.Move {
	move, _ := p.Path.Board().ParseUCI(string(text))
	return move
}

// Proposals lists the members' different moves.
func (p *Position) Proposals() (moves []engine.Move) {
	for _, ballot := range p.Vote.Ballots {
		if ballot.Move != engine.NoMove && !slices.Contains(moves, ballot.Move) {
			moves = append(moves, ballot.Move)
		}
	}
	return moves
}

// SolvedBy reports whether a move with its score, which may be nil, passes the position's test.
func (p *Position) SolvedBy(text engine.Move, score *engine.Score) bool {
	return Solves(p.Test, p.Read(text), score)
}

// Solves reports whether a move with its score, which may be nil, passes a suite's test.
func Solves(test *pgn.Record, move board.Move, score *engine.Score) bool {
	mateIn := 0
	if score != nil && score.Mate {
		mateIn = score.Value
	}
	return move != board.NoMove && test.Solved(move, mateIn)
}

// Solved reports whether the committee's move passes the test, by the score of any member who proposed it.
func (p *Position) Solved() bool {
	return p.SolvedBy(p.Move, nil) || slices.ContainsFunc(p.Vote.Ballots, func(ballot engine.Ballot) bool {
		return ballot.Move == p.Move && p.SolvedBy(ballot.Move, ballot.Score)
	})
}

// Ending returns the rule by which the game is over in its last position, if it is.
func (g *Game) Ending() value.Ending {
	if last := g.Positions[len(g.Positions)-1]; last.Path != nil && !g.Unrelated {
		return value.GameOver(last.Path.Position())
	}
	return value.Ongoing
}

// Unjudged counts the moves that were to be reviewed, and have not been.
func (g *Game) Unjudged() (count int) {
	for _, p := range g.Positions {
		if p.Judged && p.Finding == nil {
			count++
		}
	}
	return count
}

// TurningPoints returns the indices of the marked moves that lost most, in the order of play.
func (g *Game) TurningPoints() (plies []int) {
	for ply, p := range g.Positions {
		if p.Finding != nil && p.Finding.Judgement != marks.Sound {
			plies = append(plies, ply)
		}
	}
	slices.SortStableFunc(plies, func(a, b int) int { return cmp.Compare(g.Positions[b].Finding.Loss, g.Positions[a].Finding.Loss) })
	plies = plies[:min(len(plies), mostTurningPoints)]
	slices.Sort(plies)
	return plies
}
