package live

import (
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/internal/tool/explore/answer"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/internal/web/page"
)

const (
	// shownPlies is how much of a line the page gets.
	shownPlies = 16
	// readingShare keeps the reading of a large tree to one part in so many of the time.
	readingShare = 50
)

// reading is what the tree said of the position shown. It holds until a time, or the next order.
type reading struct {
	node     page.Node
	opinions []tree.Opinion
	until    time.Time
}

func (b *Board) view() page.View {
	if began := time.Now(); began.After(b.reading.until) {
		b.use(func(t *tree.Tree) {
			began = time.Now() // the wait for the tree costs nothing
			found := answer.Read(t, b.shown)
			b.reading = reading{node: answerNode(t, found), opinions: found.Opinions}
		})
		b.reading.until = began.Add(readingShare * time.Since(began))
	}
	node := b.reading.node
	node.Playable = playable(b.shown.Position())
	b.showMembers(&node)
	start, moves := b.end.Moves()
	return page.View{
		Start: start.FEN(), Steps: analysis.Steps(start, moves...), Ply: b.shown.Ply(),
		Node: node, Search: b.status(), Warnings: b.warnings(),
	}
}

// showMembers gives each member its deepest line, from the tree or from the search that it is in, and holds the vote.
func (b *Board) showMembers(node *page.Node) {
	if !b.shown.Position().HasLegalMove() {
		return
	}
	var opinions []tree.Opinion
	if b.search.searcher != nil {
		opinions = b.search.searcher.Thoughts(b.shown)
	}
	running := len(opinions)
	for _, stored := range b.reading.opinions {
		if i := slices.IndexFunc(opinions, func(o tree.Opinion) bool { return o.Member == stored.Member }); i < 0 {
			opinions = append(opinions, stored)
		} else if len(opinions[i].Moves) == 0 || opinions[i].Depth < stored.Depth {
			opinions[i] = stored
		}
	}
	chosen := b.showVote(node, opinions)
	for i, opinion := range opinions {
		line := memberLine(b.shown, opinion, shownPlies)
		if line.Chosen = len(opinion.Moves) > 0 && opinion.Moves[0] == chosen; i >= running && running > 0 {
			line.Note = "not running"
		}
		node.Members = append(node.Members, line)
	}
}

// answerNode returns the moves and words of an answer.
func answerNode(t *tree.Tree, found answer.Answer) page.Node {
	node := page.Node{Ending: ending(t, found.Root)}
	for i, move := range found.Moves {
		line := branchLine(found.Root, move.Branch, i == 0, shownPlies)
		if move.Settled && !move.Exact {
			line.Note = strings.TrimPrefix(line.Note+" · settled", " · ")
		}
		node.Moves = append(node.Moves, line)
	}
	for _, paragraph := range found.Words() {
		node.Words = append(node.Words, page.Paragraph(paragraph))
	}
	return node
}

// ending names the rule by which the game is over, if it is.
func ending(t *tree.Tree, at *tree.Path) string {
	switch _, rule := t.End(at, at); rule {
	case tree.Ongoing, tree.Tables:
		return ""
	case tree.Checkmate, tree.Stalemate:
		return string(rule)
	default:
		return "drawn by " + string(rule)
	}
}

// branchLine notes who has proposed a move. The first of a position's moves is the best, if it has a value.
func branchLine(at *tree.Path, branch tree.Branch, first bool, plies int) page.Line {
	line := page.Line{Name: at.Position().SAN(branch.Move), Steps: steps(at, branch.Line, plies)}
	if branch.Known {
		line.Value = &page.Value{Score: answer.ScoreText(at, branch.Value)}
	}
	if line.Chosen = first && branch.Known; line.Chosen {
		line.Tone = "better"
	}
	var names []string
	for _, proposal := range branch.Proposals {
		names = append(names, proposal.Member)
	}
	if branch.Imported {
		names = append(names, "you")
	}
	if line.Note = strings.Join(names, ", "); branch.Exact {
		line.Note = strings.TrimPrefix(line.Note+" · "+string(branch.Ending), " · ")
	}
	return line
}

func memberLine(at *tree.Path, opinion tree.Opinion, plies int) page.Line {
	line := page.Line{Name: opinion.Member, Member: true}
	if len(opinion.Moves) > 0 {
		line.Value = &page.Value{Score: answer.ScoreText(at, opinion.Value)}
		line.Depth, line.Steps = opinion.Depth, steps(at, opinion.Moves, plies)
	}
	return line
}

func steps(at *tree.Path, moves []board.Move, plies int) []page.Step {
	return analysis.Steps(*at.Position(), moves[:min(len(moves), plies)]...)
}

// playable lists the legal moves. A king castles onto its rook, or onto the square that it ends on if that can mean nothing else.
func playable(position *board.Position) (moves []string) {
	var legal board.MoveList
	position.LegalMoves(&legal)
	for _, move := range legal.Moves() {
		moves = append(moves, move.String())
		if read, _ := position.ParseUCI(move.UCI(false)); read == move && move.UCI(false) != move.String() {
			moves = append(moves, move.UCI(false))
		}
	}
	return moves
}
