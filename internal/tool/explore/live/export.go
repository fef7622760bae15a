package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/internal/tool/explore/answer"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/internal/web/page"
)

const (
	// exportLimit is how many positions an exported page spells out.
	exportLimit = 5000
	// briefPlies is how much of a line it has in those beneath the root.
	briefPlies = 6
)

// Export returns the part of a tree that a page holds, around the root of an answer. It is for use within the tree's Do.
func Export(t *tree.Tree, found answer.Answer) page.Tree {
	root := found.Root
	start, moves := root.Moves()
	top := answerNode(t, found)
	top.Members = storedLines(t, root, shownPlies)
	exported := page.Tree{Start: start.FEN(), Steps: analysis.Steps(start, moves...), Root: nodeKey(root), Nodes: map[string]page.Node{nodeKey(root): top}}
	outline := answer.ReadOutline(t, root, exportLimit)
	if outline.Cut {
		exported.Warning = fmt.Sprintf("This page has the %d positions nearest the best line. For the rest, export another root or use --serve.", exportLimit)
	}
	for queue := outline.Twigs; len(queue) > 0; queue = queue[1:] {
		twig := queue[0]
		at := twig.From.After(twig.Move)
		node := page.Node{Ending: ending(t, at)}
		if _, known := exported.Nodes[nodeKey(at)]; known || len(twig.Replies) == 0 && at.Position().HasLegalMove() {
			continue
		}
		node.Members = storedLines(t, at, briefPlies)
		for i, reply := range twig.Replies {
			node.Moves = append(node.Moves, branchLine(at, lengthen(reply), i == 0, briefPlies))
		}
		exported.Nodes[nodeKey(at)] = node
		queue = append(queue, twig.Replies...)
	}
	for _, node := range exported.Nodes {
		for i, move := range node.Moves {
			if len(move.Steps) == 0 {
				continue
			}
			next := fenKey(move.Steps[0].FEN)
			if _, held := exported.Nodes[next]; held {
				node.Moves[i].Next = next
			}
		}
	}
	return exported
}

func storedLines(t *tree.Tree, at *tree.Path, plies int) (lines []page.Line) {
	for _, opinion := range t.Node(at).Opinions {
		lines = append(lines, memberLine(at, opinion, plies))
	}
	slices.SortFunc(lines, func(a, b page.Line) int { return strings.Compare(a.Name, b.Name) }) // and not as they answered
	return lines
}

// lengthen returns a twig's branch with the best replies for its line.
func lengthen(twig *answer.Twig) tree.Branch {
	branch := twig.Branch
	branch.Line = nil
	for ; len(twig.Replies) > 0 && len(branch.Line) < briefPlies; twig = twig.Replies[0] {
		branch.Line = append(branch.Line, twig.Move)
	}
	branch.Line = append(branch.Line, twig.Line...)
	return branch
}

// nodeKey is a position's FEN without its two counts.
func nodeKey(at *tree.Path) string { return fenKey(at.Position().FEN()) }

func fenKey(fen string) string { return strings.Join(strings.Fields(fen)[:4], " ") }
