package board

import "fmt"

// FiftyMoveLimit is the halfmove clock at which the fifty-move rule draws the game.
const FiftyMoveLimit = 100

// Outcome says whether a game is over by the rules, and why.
type Outcome uint8

// The outcomes. After Checkmate the side to move has lost; the later ones are draws.
const (
	Ongoing Outcome = iota
	Checkmate
	Stalemate
	Threefold
	FiftyMoves
	InsufficientMaterial
)

// String names the outcome in lower case.
func (o Outcome) String() string {
	return [...]string{
		"ongoing", "checkmate", "stalemate", "threefold repetition", "fifty-move rule", "insufficient material",
	}[o]
}

// Game is a position with as much of its past as the repetition rule needs.
type Game struct {
	position Position
	earlier  []uint64
}

// NewGame starts a game at a position.
func NewGame(start Position) *Game { return &Game{position: start} }

// Replay returns the game that UCI moves lead to from a FEN, which is empty for the standard
// start. It also says whether that start needs Chess960.
func Replay[Text ~string](fen string, moves []Text) (game *Game, chess960 bool, err error) {
	start := Start()
	if fen != "" {
		if start, err = ParseFEN(fen); err != nil {
			return nil, false, err
		}
	}
	game = NewGame(start)
	for i, text := range moves {
		m, err := game.position.ParseUCI(string(text))
		if err != nil {
			return nil, false, fmt.Errorf("ply %d: %w", i+1, err)
		}
		game.Push(m)
	}
	return game, start.IsChess960(), nil
}

// Reset starts the game again at a position, and keeps its memory.
func (g *Game) Reset(start Position) { g.position, g.earlier = start, g.earlier[:0] }

// Position returns the current position. It changes with Push, and the caller must not change it.
func (g *Game) Position() *Position { return &g.position }

// EarlierKeys returns the keys of the earlier positions that could still recur, oldest first, and
// at most [FiftyMoveLimit] of them. The slice is valid until the next Push or Reset.
func (g *Game) EarlierKeys() []uint64 { return g.earlier }

// Push plays a legal move.
func (g *Game) Push(m Move) {
	g.earlier = append(g.earlier, g.position.key)
	g.position.Play(m)
	if g.position.halfmove == 0 {
		g.earlier = g.earlier[:0]
	} else if len(g.earlier) > FiftyMoveLimit {
		g.earlier = g.earlier[1:] // The game is drawn by now, and need not cost more with every move.
	}
}

// Outcome says whether the game is over. Draws that a player could claim count as claimed.
func (g *Game) Outcome() Outcome {
	p := &g.position
	switch canMove := p.HasLegalMove(); {
	case !canMove && p.InCheck():
		return Checkmate
	case !canMove:
		return Stalemate
	case p.InsufficientMaterial():
		return InsufficientMaterial
	case g.occurrences() >= 3:
		return Threefold
	case p.halfmove >= FiftyMoveLimit:
		return FiftyMoves
	default:
		return Ongoing
	}
}

// occurrences counts how often the current position has stood on the board.
func (g *Game) occurrences() int {
	count := 1
	for i := len(g.earlier) - 2; i >= 0; i -= 2 {
		if g.earlier[i] == g.position.key {
			count++
		}
	}
	return count
}

// InsufficientMaterial reports whether no series of moves could end in mate: beside the kings
// there is only one knight, or only bishops on squares of one colour.
func (p *Position) InsufficientMaterial() bool {
	if p.byType[Pawn]|p.Straight() != 0 {
		return false
	}
	knights, bishops := p.byType[Knight], p.byType[Bishop]
	if knights != 0 {
		return !(knights | bishops).several()
	}
	return bishops&darkSquares == 0 || bishops&^darkSquares == 0
}

// CanMate reports whether some series of moves could let c give mate, judged by material alone.
// A player whose time runs out draws against an opponent who cannot.
func (p *Position) CanMate(c Color) bool {
	own, others := p.ByColor(c)&^p.byType[King], p.ByColor(c.Other())&^p.byType[King]
	switch bishops := p.byType[Bishop]; {
	case own == 0:
		return false
	case own&^bishops == 0:
		// The cornered king needs a blocker on the other colour that cannot interpose.
		return p.byType[Pawn]|p.byType[Knight] != 0 || bishops&darkSquares != 0 && bishops&^darkSquares != 0
	case own&^p.byType[Knight] == 0 && !own.several():
		return others&^p.byType[Queen] != 0
	default:
		return true
	}
}
