// Package value turns stored searches into the values of positions and moves.
//
// Values are those of one engine, the judge. Other engines only propose moves. value.go is what callers
// see, moves.go decides which search a move's value rests on, minimax.go backs values up, and rules.go
// has what needs no search.
package value

import (
	"fmt"
	"hash/crc64"
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/plugins/engine"
)

// Store is the evidence, and a cache of what was backed up from it. Its other methods need the lock.
type Store interface {
	sync.Locker
	Evidence(at analysis.Position) analysis.Evidence
	Judge() analysis.EngineID
	// Member is the name that a config last gave to an engine.
	Member(analysis.EngineID) string
	// Backup returns what was cached for a position's key under a view, if no evidence has changed beneath it.
	Backup(view, key uint64) (analysis.Backup, bool)
	// SetBackup caches a value that rests on the evidence and the values of these keys.
	SetBackup(view, key uint64, value analysis.Backup, restsOn []uint64)
}

// Tree gives the values of what a store holds. Any goroutine may use it.
type Tree struct {
	store  Store
	tables *syzygy.Tables
	scales *scale.Map
	// tablesHash tells sets of tables apart, as cached values depend on them.
	tablesHash uint64
}

// New returns the tree of a store. Tables may be nil.
func New(store Store, tables *syzygy.Tables, scales *scale.Map) *Tree {
	hash := crc64.Checksum(fmt.Append(nil, tables.Names()), crc64.MakeTable(crc64.ISO))
	return &Tree{store: store, tables: tables, scales: scales, tablesHash: hash}
}

// Node is what is known of a position.
type Node struct {
	At analysis.Position
	// Judge names the member whose values these are, and Search is its search of the position, or nil.
	Judge  string
	Search *analysis.Search
	// Known says that Score is the position's value. Ending names the rule, if one gives it.
	Known  bool
	Score  analysis.Score
	Ending Ending
	// Moves are best first, and those without a value are last.
	Moves []Move
	// Opinions has each engine's own search, on its own scale.
	Opinions []Opinion
	// Widest is the judge's search that was asked for the most lines, or nil.
	Widest *analysis.Search
}

// Opinion is a member's search.
type Opinion struct {
	Member string
	*analysis.Search
}

// Move is a move that an engine has named, or the user has given.
type Move struct {
	Move board.Move
	// Known says that Score is the move's value. Depth is that of the search behind it.
	Known bool
	Score analysis.Score
	Depth int
	// Ending is the rule that gives the move its value without a search.
	Ending Ending
	// Searched says that the judge has searched the position after the move. BackedUp says that the
	// value comes from there, as that search is not far shorter than the one of this position.
	Searched, BackedUp bool
	// Overruled marks a move with no value, because a short search of it claims more than a far longer one allows.
	Overruled bool
	// Imported marks a move of the user's, and Proposals are from the members that have taken it for the best.
	Imported  bool
	Proposals []Proposal

	plies int
	// line and wdl are what the search saw, unless the value is backed up.
	line []board.Move
	wdl  *engine.WDL
}

// Proposal is the most that a member has claimed for a move, on the judge's scale.
type Proposal struct {
	Member string
	Scored bool
	Score  analysis.Score
}

// Best returns the best move, if the judge or a rule has considered them all.
func (n *Node) Best() (Move, bool) {
	if len(n.Moves) == 0 || !n.Moves[0].Known || n.Search == nil && !n.Solved() {
		return Move{}, false
	}
	return n.Moves[0], true
}

// Solved reports whether a rule gives the best move, so that no search can change it.
func (n *Node) Solved() bool {
	if len(n.Moves) == 0 || n.Moves[0].Ending == Ongoing {
		return false
	}
	open := func(m Move) bool { return m.Ending == Ongoing }
	return n.Ending == Tables || n.Ending == Checkmate || !slices.ContainsFunc(n.Moves, open) && len(n.Moves) == len(analysis.LegalMoves(&n.At.Board))
}

// Move returns what is known of a move, which is nothing if the node lacks it.
func (n *Node) Move(move board.Move) Move {
	if i := slices.IndexFunc(n.Moves, func(m Move) bool { return m.Move == move }); i >= 0 {
		return n.Moves[i]
	}
	return Move{Move: move}
}

// Opinion returns a member's search, or nil.
func (n *Node) Opinion(member string) *analysis.Search {
	if i := slices.IndexFunc(n.Opinions, func(o Opinion) bool { return o.Member == member }); i >= 0 {
		return n.Opinions[i].Search
	}
	return nil
}

// Node returns what is known of a position, and of these moves beside those that the store has there.
func (t *Tree) Node(at analysis.Position, moves ...board.Move) *Node {
	t.store.Lock()
	defer t.store.Unlock()
	judge, evidence := t.store.Judge(), t.store.Evidence(at)
	node := &Node{At: at, Judge: t.store.Member(judge), Search: t.judged(at), Moves: t.ranked(at, moves...)}
	for _, search := range evidence.Searches {
		if member := t.store.Member(search.Engine); node.Opinion(member) == nil {
			node.Opinions = append(node.Opinions, Opinion{member, evidence.Main(search.Engine)})
		}
		if search.Engine == judge && (node.Widest == nil || search.MultiPV > node.Widest.MultiPV) {
			node.Widest = search
		}
	}
	slices.SortFunc(node.Opinions, func(a, b Opinion) int { return int(a.Engine - b.Engine) })
	for i := range node.Moves {
		t.credit(at, &node.Moves[i])
	}

	proof := t.prove(at)
	node.Known, node.Score, node.Ending = proof.ending != Ongoing, proof.score, proof.ending
	if best, known := node.Best(); known && (!node.Known || refines(best.Score, proof)) {
		node.Known, node.Score = true, best.Score
	}
	return node
}

// Among returns a position as if it had only some of its moves. Each engine's opinion is then the one
// that it likes best, by its searches of the positions after them.
func (t *Tree) Among(at analysis.Position, moves []board.Move) *Node {
	node := t.Node(at, moves...)
	node.Moves = slices.DeleteFunc(node.Moves, func(m Move) bool { return !slices.Contains(moves, m.Move) })
	node.Known, node.Score, node.Ending, node.Opinions = node.Moves[0].Known, node.Moves[0].Score, Ongoing, nil
	for _, move := range moves {
		for _, reply := range t.Node(at.After(move)).Opinions {
			if node.Opinion(reply.Member) == nil {
				node.Opinions = append(node.Opinions, Opinion{reply.Member, t.favourite(reply.Engine, at, moves)})
			}
		}
	}
	return node
}

func (t *Tree) favourite(by analysis.EngineID, at analysis.Position, moves []board.Move) *analysis.Search {
	best := analysis.Line{PV: moves[:1], Bound: analysis.NoScore}
	for _, move := range moves {
		if line, known := t.Verdict(by, at, move); known && (best.Bound != analysis.Exact || line.Score > best.Score) {
			best = line
		}
	}
	return &analysis.Search{Engine: by, Lines: []analysis.Line{best}}
}

// credit notes who has proposed a move.
func (t *Tree) credit(at analysis.Position, move *Move) {
	move.Imported = slices.Contains(t.store.Evidence(at.Bare()).Imported, move.Move)
	for _, search := range t.searches(at) {
		line, member := search.Lines[0], t.store.Member(search.Engine)
		if line.PV[0] != move.Move {
			continue
		}
		claim := Proposal{member, line.Bound == analysis.Exact, t.convert(line.Score, search.Engine)}
		if i := slices.IndexFunc(move.Proposals, func(p Proposal) bool { return p.Member == member }); i < 0 {
			move.Proposals = append(move.Proposals, claim)
		} else if known := &move.Proposals[i]; !known.Scored || claim.Scored && claim.Score > known.Score {
			*known = claim
		}
	}
}

// Line returns best play from a move on, for at most so many plies, and the rule that ends it by then.
func (t *Tree) Line(at analysis.Position, move Move, plies int) (analysis.Line, Ending) {
	t.store.Lock()
	defer t.store.Unlock()
	line := analysis.Line{Score: move.Score, Depth: move.Depth}
	seen := []uint64{at.Key()}
	for ; move.BackedUp && len(line.PV) < plies; move = t.ranked(at)[0] {
		line.PV, at = append(line.PV, move.Move), at.After(move.Move)
		if move.Score == 0 && slices.Contains(seen, at.Key()) {
			return line, Repetition
		}
		seen = append(seen, at.Key())
	}
	if line.WDL = move.wdl; len(line.PV)%2 == 1 {
		line.WDL = forOpponent(move.wdl)
	}
	if line.PV = append(line.PV, move.line...); len(line.PV) > plies {
		line.PV, move.Ending = line.PV[:plies], Ongoing
	} else if len(line.PV) == 0 {
		line.PV = []board.Move{move.Move}
	}
	return line, move.Ending
}

// Verdict returns what one engine makes of a move, on its own scale: by its search of the position after it, or by a rule.
func (t *Tree) Verdict(by analysis.EngineID, at analysis.Position, move board.Move) (analysis.Line, bool) {
	t.store.Lock()
	defer t.store.Unlock()
	next := at.After(move)
	reply, known := t.store.Evidence(next).Main(by).Best()
	if proof := t.prove(next); proof.ending != Ongoing && (!known || !refines(reply.Score, proof)) {
		reply, known = analysis.Line{Score: proof.score, PV: proof.line}, true
	}
	return lineBefore(move, reply), known
}

// OnJudgesScale puts an engine's score on the judge's scale.
func (t *Tree) OnJudgesScale(score analysis.Score, by analysis.EngineID) analysis.Score {
	t.store.Lock()
	defer t.store.Unlock()
	return t.convert(score, by)
}

func (t *Tree) convert(score analysis.Score, by analysis.EngineID) analysis.Score {
	return analysis.ScoreOf(t.scales.Convert(score.UCI(), t.store.Member(by), t.store.Member(t.store.Judge())))
}
