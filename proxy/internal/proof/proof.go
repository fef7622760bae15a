// Package proof knows what is certain about the moves of a position: which mate, which allow a
// mate in one, and which keep the result that endgame tables give.
package proof

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
)

// Rank is what is proved of a move. A move loses to any of higher rank, whatever its votes.
type Rank int

// The ranks.
const (
	// RuledOut is a move that the tables forbid. It is never played.
	RuledOut Rank = iota
	// AllowsMate is a move after which the opponent mates at once.
	AllowsMate
	// Open is a move of which nothing is proved.
	Open
	// Mates is a mate in one.
	Mates
)

// tableWin is the score of a position that the tables give as won, in centipawns: beyond any evaluation.
const tableWin = 20_000

// Proof is what is certain in one position, among the moves that may be played there.
type Proof struct {
	// Moves are those that the tables allow, or nil if they do not cover the position.
	Moves []engine.Move
	// Highest is the highest rank that a move may have.
	Highest Rank

	root  *position.Root
	best  syzygy.Proof
	ranks map[engine.Move]Rank
}

// None proves nothing: every move is open.
func None() *Proof { return &Proof{Highest: Open} }

// New looks at a position. Tables may be nil.
func New(root *position.Root, tables *syzygy.Tables) *Proof {
	if root.Game() == nil || root.Choices() == 0 {
		return None()
	}
	p := &Proof{Highest: Open, root: root, ranks: map[engine.Move]Rank{}}
	moves := root.Moves()
	if hasMate(root.Game().Position(), moves) {
		p.Highest = Mates
	}
	if best, covered := tables.Best(root.Game(), moves); covered {
		p.best = best
		for _, move := range best.Moves {
			p.Moves = append(p.Moves, root.Spell(move))
		}
	}
	return p
}

// Rank ranks a legal move.
func (p *Proof) Rank(move engine.Move) Rank {
	if p.root == nil {
		return Open
	}
	rank, known := p.ranks[move]
	if !known {
		rank = p.rank(move)
		p.ranks[move] = rank
	}
	return rank
}

func (p *Proof) rank(move engine.Move) Rank {
	before := p.root.Game().Position()
	parsed, _ := before.ParseUCI(string(move))
	after := before.After(parsed)
	var replies board.MoveList
	switch after.LegalMoves(&replies); {
	case after.InCheck() && replies.Len() == 0:
		return Mates
	case p.Moves != nil && !slices.Contains(p.Moves, move):
		return RuledOut
	case hasMate(&after, replies.Moves()):
		return AllowsMate
	default:
		return Open
	}
}

func hasMate(p *board.Position, moves []board.Move) bool {
	return slices.ContainsFunc(moves, func(move board.Move) bool {
		after := p.After(move)
		return after.InCheck() && !after.HasLegalMove()
	})
}

// Result returns what the tables give for the side to move, and its score. It is empty if they do not cover the position.
func (p *Proof) Result() (result engine.TableResult, score engine.Score) {
	best := p.best
	if best.Result == syzygy.Win || best.Result == syzygy.Loss {
		score.Value = tableWin * cmp.Compare(best.Result, syzygy.Draw)
	}
	switch wins := best.Result > syzygy.Draw; {
	case p.Moves == nil:
		return "", engine.Score{}
	case best.Result == syzygy.Draw:
		return engine.TableDraw, score
	case best.Unsure && wins:
		return engine.TableFrailWin, score
	case best.Unsure:
		return engine.TableFrailLoss, score
	case score.Value == 0:
		return engine.TableFiftyMoveDraw, score
	case wins:
		return engine.TableWin, score
	default:
		return engine.TableLoss, score
	}
}
