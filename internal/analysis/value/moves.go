package value

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// ranked returns a position's moves with their values, best first. Among equals the judge's order holds.
func (t *Tree) ranked(at analysis.Position, extra ...board.Move) []Move {
	moves := t.moves(at, extra...)
	for i, move := range moves {
		if move.BackedUp {
			value := up(t.backUp(at.After(move.Move)))
			moves[i].Score, moves[i].plies = value.Score, value.Plies
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int {
		switch {
		case a.Known && b.Known:
			return compare(b.backup(), a.backup())
		case a.Known:
			return -1
		case b.Known:
			return 1
		default:
			return 0
		}
	})
	return moves
}

func (m Move) backup() analysis.Backup { return analysis.Backup{Score: m.Score, Plies: m.plies} }

// moves returns a position's moves. Those whose values are to be backed up have no score yet.
func (t *Tree) moves(at analysis.Position, extra ...board.Move) []Move {
	proof, main, users := t.prove(at), t.judged(at), t.store.Evidence(at.Bare())
	named := proof.line
	if proof.ending == Tables {
		named = t.tableMoves(at)
	}
	for _, search := range slices.Insert(t.searches(at), 0, main) {
		for i := 0; search != nil && i < len(search.Lines); i++ {
			named = append(named, search.Lines[i].PV[0])
		}
	}
	var moves []Move
	for _, move := range slices.Concat(named, drawingMove(at), users.Played, users.Imported, extra) {
		if !slices.ContainsFunc(moves, func(m Move) bool { return m.Move == move }) {
			moves = append(moves, t.evaluate(at, main, move))
		}
	}
	return moves
}

// searches returns those that may propose moves in a position: its own, and those made without its history.
// They come engine by engine, as the order in which members end a search is chance.
func (t *Tree) searches(at analysis.Position) []*analysis.Search {
	searches := slices.Clone(t.store.Evidence(at).Searches)
	if bare := at.Bare(); bare.Key() != at.Key() {
		searches = slices.Insert(searches, 0, t.store.Evidence(bare).Searches...)
	}
	slices.SortStableFunc(searches, func(a, b *analysis.Search) int { return cmp.Compare(a.Engine, b.Engine) })
	return searches
}

// judged returns the judge's search of a position, or nil if it has none with an exact score.
func (t *Tree) judged(at analysis.Position) *analysis.Search {
	search := t.store.Evidence(at).Main(t.store.Judge())
	if _, scored := search.Best(); !scored {
		return nil
	}
	return search
}

// evaluate finds what a move's value rests on. Main is the judge's search of the position, or nil.
func (t *Tree) evaluate(at analysis.Position, main *analysis.Search, move board.Move) Move {
	next := at.After(move)
	reply, proof := t.judged(next), t.prove(next)
	m := Move{Move: move, Searched: reply != nil, Ending: proof.ending}
	if m.Searched && m.Ending == Ongoing && (main == nil || !outweighs(main, reply)) {
		m.Known, m.BackedUp, m.Depth = true, true, reply.Depth()+1
		return m
	}

	line, known := main.About(move)
	if !known {
		line, known = t.sideLine(at, move, reply)
		best, searched := main.Best()
		m.Overruled = known && searched && line.Score > best.Score && m.Ending == Ongoing
	}
	if m.Ending != Ongoing && (!known || !refines(line.Score.Down(), proof)) {
		line, known = analysis.Line{Score: proof.score.Up(), PV: append([]board.Move{move}, proof.line...)}, true
	}
	if known && !m.Overruled {
		m.Known, m.Score, m.Depth, m.line, m.wdl = true, line.Score, line.Depth, line.PV, line.WDL
	}
	return m
}

// sideLine returns the deepest that the judge has seen of a move that its main search gives no score:
// in another search of the position, or in a short one after the move.
func (t *Tree) sideLine(at analysis.Position, move board.Move, reply *analysis.Search) (analysis.Line, bool) {
	deepest, known := reply.Best()
	deepest = lineBefore(move, deepest)
	for _, search := range t.store.Evidence(at).Searches {
		if line, has := search.About(move); has && search.Engine == t.store.Judge() && (!known || line.Depth > deepest.Depth) {
			deepest, known = line, true
		}
	}
	return deepest, known
}

// outweighs reports whether a search has seen so much more than that of the next position that the
// tree beneath the latter is not to be trusted: minimax over short searches picks their noise.
func outweighs(search, reply *analysis.Search) bool {
	const farLonger = 2
	return search.Effort(reply)/float64(len(search.Lines)) > farLonger && search.Depth() > reply.Depth()
}

// refines reports whether a score gives the length of a win that the tables prove.
func refines(score analysis.Score, p proof) bool {
	return p.ending == Tables && score.IsMate() && cmp.Compare(score, 0) == cmp.Compare(p.score, 0)
}

// lineBefore returns the line of a move, given that of the reply.
func lineBefore(move board.Move, reply analysis.Line) analysis.Line {
	return analysis.Line{PV: append([]board.Move{move}, reply.PV...), Score: reply.Score.Up(), Depth: reply.Depth + 1, WDL: forOpponent(reply.WDL)}
}

func forOpponent(wdl *engine.WDL) *engine.WDL {
	if wdl == nil {
		return nil
	}
	return &engine.WDL{Win: wdl.Loss, Draw: wdl.Draw, Loss: wdl.Win}
}
