package web

import (
	"fmt"
	"io"
	"strconv"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
)

const (
	// exportLimit is how many positions an exported page spells out.
	exportLimit = 5000
	// A page gets shownPlies of a line, and in an export only briefPlies beneath the root.
	shownPlies, briefPlies = 16, 6
)

// WriteTree writes a page that holds the part of a tree around the root of an answer.
func WriteTree(w io.Writer, title string, explorer *explore.Explorer, found explore.Answer, audit explore.Audit) error {
	start, moves := found.Root.Moves()
	outline, whole := explorer.Outline(found.Node.At, exportLimit)
	exported := page.Tree{Start: start.FEN(), Steps: steps(start, moves...), Root: "0", Nodes: map[string]page.Node{}}
	if !whole {
		exported.Warning = fmt.Sprintf("This page has the %d positions nearest the best line. For the rest, export another root or use --serve.", exportLimit)
	}
	type visit struct {
		*explore.Outline
		board board.Position // with its own fifty-move count
	}
	keys, queue := map[*explore.Outline]string{outline: exported.Root}, []visit{{outline, *found.Root.Board()}}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		node, plies := answerNode(explorer.Tree, found, audit), shownPlies
		if at.Outline != outline {
			node, plies = pageNode(explorer.Tree, &at.board, at.Node, briefPlies), briefPlies
		}
		node.Members = memberLines(&at.board, at.Opinions, plies)
		for i, branch := range at.Branches {
			if branch.To != nil && keys[branch.To] == "" {
				keys[branch.To], queue = strconv.Itoa(len(keys)), append(queue, visit{branch.To, at.board.After(branch.Move.Move)})
			}
			node.Moves[i].Next = keys[branch.To]
		}
		exported.Nodes[keys[at.Outline]] = node
	}
	return page.WriteTree(w, title, exported)
}

// answerNode returns the moves and words of an answer.
func answerNode(tree *value.Tree, found explore.Answer, audit explore.Audit) page.Node {
	node := pageNode(tree, found.Root.Board(), found.Node, shownPlies)
	for i, c := range found.Moves {
		if c.Settled && c.Ending == value.Ongoing {
			node.Moves[i].Note = join(" · ", node.Moves[i].Note, "settled")
		}
	}
	for _, paragraph := range render.Answer(found, audit) {
		node.Words = append(node.Words, page.Paragraph(paragraph))
	}
	return node
}

// pageNode returns a position's moves, each with its line and who has proposed it.
func pageNode(tree *value.Tree, at *board.Position, node *value.Node, plies int) page.Node {
	shown := page.Node{Judge: node.Judge, Ending: render.Ending(value.GameOver(node.At))}
	_, known := node.Best()
	for i, move := range node.Moves {
		best, _ := tree.Line(node.At, move, plies)
		if !move.Known {
			best.Bound = analysis.NoScore
		}
		line := pageLine(at.SAN(move.Move), at, best)
		line.Note = join(" · ", join(", ", render.Proposers(move)...), string(move.Ending))
		if line.Chosen = i == 0 && known; line.Chosen {
			line.Tone = "better"
		}
		if mark, _ := explore.Check(node, move.Move); move.Imported && mark.Judgement != marks.Sound {
			line.Name, line.Tone = line.Name+mark.Judgement.Glyph(), string(mark.Judgement)
		}
		shown.Moves = append(shown.Moves, line)
	}
	return shown
}

// memberLines shows each member's own line. A member may have no search.
func memberLines(at *board.Position, opinions []value.Opinion, plies int) (lines []page.Line) {
	for _, opinion := range opinions {
		line := page.Line{Name: opinion.Member}
		if opinion.Search != nil {
			own := opinion.Lines[0]
			own.PV = own.PV[:min(len(own.PV), plies)]
			line = pageLine(opinion.Member, at, own)
		}
		lines = append(lines, ofMember(line))
	}
	return lines
}
