package value

import (
	"cmp"

	"github.com/quorum/quorum/internal/analysis"
)

// Positions can recur, so the tree is a graph with cycles. Its values are those of the game in which
// endless play is a draw. They equal minimax with every repetition scored as a draw, and yet do not
// depend on the path to a position. They are found for one strongly connected component at a time, by
// Tarjan's method: all its positions start as draws, and are backed up until nothing changes.

// vertex is a position whose value is being backed up.
type vertex struct {
	key     uint64
	restsOn []uint64
	// settled is the best of the moves whose values are final, and open has the positions that the others lead to.
	settled analysis.Backup
	open    []*vertex
	value   analysis.Backup
	// lowest is the least index on the stack that can be reached from here.
	lowest int
}

// minimax is one walk through the positions that the cache lacks.
type minimax struct {
	*Tree
	view    uint64
	stack   []*vertex
	onStack map[uint64]*vertex
}

// backUp returns the value of a position that the judge has searched.
func (t *Tree) backUp(at analysis.Position) analysis.Backup {
	walk := minimax{Tree: t, view: t.tablesHash + uint64(t.store.Judge()), onStack: map[uint64]*vertex{}}
	value, _ := walk.visit(at)
	return value
}

// visit returns a position's value or, if that depends on one further up the stack, its vertex.
func (w *minimax) visit(at analysis.Position) (analysis.Backup, *vertex) {
	key, index := at.Key(), len(w.stack)
	if v := w.onStack[key]; v != nil {
		return analysis.Backup{}, v
	}
	if value, cached := w.store.Backup(w.view, key); cached {
		return value, nil
	}
	v := &vertex{key: key, restsOn: []uint64{at.Bare().Key()}, settled: analysis.Backup{Score: -analysis.Mate}, lowest: index}
	w.stack, w.onStack[key] = append(w.stack, v), v
	for _, move := range w.moves(at) {
		next := at.After(move.Move)
		v.restsOn = append(v.restsOn, next.Key())
		value := move.backup()
		if move.BackedUp {
			reply, open := w.visit(next)
			if open != nil {
				v.open, v.lowest = append(v.open, open), min(v.lowest, open.lowest)
				continue
			}
			value = up(reply)
		}
		if move.Known {
			v.settled = better(v.settled, value)
		}
	}
	if v.lowest < index {
		return analysis.Backup{}, v
	}
	w.solve(w.stack[index:])
	w.stack = w.stack[:index]
	return v.value, nil
}

// solve finds and caches the values of one component.
func (w *minimax) solve(component []*vertex) {
	for changed := true; changed; {
		changed = false
		for _, v := range component {
			best := v.settled
			for _, next := range v.open {
				best = better(best, up(next.value))
			}
			changed = changed || best != v.value
			v.value = best
		}
	}
	for _, v := range component {
		w.store.SetBackup(w.view, v.key, v.value, v.restsOn)
		delete(w.onStack, v.key)
	}
}

// up returns the value of a move, given that of the position after it.
func up(value analysis.Backup) analysis.Backup {
	if value.Score == 0 {
		return analysis.Backup{}
	}
	return analysis.Backup{Score: value.Score.Up(), Plies: value.Plies + 1}
}

// compare orders values from worst to best.
func compare(a, b analysis.Backup) int {
	return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Score, 0)*cmp.Compare(b.Plies, a.Plies))
}

func better(a, b analysis.Backup) analysis.Backup {
	if compare(b, a) > 0 {
		return b
	}
	return a
}
