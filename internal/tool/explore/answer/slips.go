package answer

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// slipReach is how many of the user's positions are looked through for slips, nearest the root first.
const slipReach = 20_000

// Slip is a move of the user's that is clearly worse than the best.
type Slip struct {
	At           *tree.Path
	Played, Best tree.Branch
}

func (s Slip) loss() float64 { return s.Best.Value.Lead(s.Played.Value) }

func slips(t *tree.Tree, root *tree.Path) []Slip {
	var found []Slip
	queue, seen := []*tree.Path{root}, map[uint64]bool{root.Position().Key(): true}
	for read := 0; len(queue) > 0 && read < slipReach; read++ {
		at := queue[0]
		queue = queue[1:]
		if !t.Node(at).Searched() {
			continue
		}
		branches := t.Glance(root, at)
		for _, b := range branches {
			if !b.Imported {
				continue
			}
			if b.Known && branches[0].Value.Exceeds(b.Value) {
				found = append(found, Slip{at, b, branches[0]})
			}
			if next := at.After(b.Move); !b.Exact && !seen[next.Position().Key()] {
				seen[next.Position().Key()] = true
				queue = append(queue, next)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Slip) int { return cmp.Compare(b.loss(), a.loss()) })
	return found
}
