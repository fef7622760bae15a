package web

import (
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/voters"
)

const (
	// readingShare keeps the reading of a large tree to one part in so many of the time.
	readingShare = 50
	// quickAudit is how many moves of the user's are read while a page waits. More are read in the background.
	quickAudit = 100
)

// reading is what the tree said of the position shown. It holds until a time, or the next order.
type reading struct {
	node  *value.Node
	shown page.Node
	until time.Time
}

// backgroundAudit is the latest that is known of the user's moves.
type backgroundAudit struct {
	explore.Audit
	busy  bool
	until time.Time
}

func (b *liveBoard) view() page.View {
	if began := time.Now(); began.After(b.reading.until) {
		found := b.Explorer.Answer(b.shown)
		b.reading = reading{node: found.Node, shown: answerNode(b.Explorer.Tree, found, b.latestAudit())}
		b.reading.until = began.Add(min(readingShare*time.Since(began), time.Second))
	}
	node := b.reading.shown
	node.Playable = playable(b.shown.Board())
	b.showMembers(&node)
	start, moves := b.end.Moves()
	return page.View{Start: start.FEN(), Steps: steps(start, moves...), Ply: b.shown.Ply(), Node: node, Removed: b.lastRemoval(), Status: b.status()}
}

// status says what all of the page's views show.
func (b *liveBoard) status() page.Status {
	status := page.Status{Search: b.searchStatus(), Warnings: b.faults(), Notices: b.server.takeNotices(false)}
	if b.unsaved > 0 {
		status.Busy = "Adding to the tree: " + count(b.unsaved, "game") + " to go."
	}
	return status
}

func (b *liveBoard) latestAudit() explore.Audit {
	a, count := &b.audit, b.store.CountUserMoves()
	if count <= quickAudit {
		return b.Explorer.Audit()
	}
	if began := time.Now(); !a.busy && began.After(a.until) {
		a.busy = true
		b.background.Go(func() {
			found := b.Explorer.Audit()
			b.mu.Lock()
			defer b.mu.Unlock()
			a.Audit, a.busy, a.until = found, false, began.Add(readingShare*time.Since(began))
		})
	}
	a.Moves = count // Those added since are not checked.
	return a.Audit
}

// showMembers gives each member its deepest line, from the store or from the search that it is in, and holds the vote.
func (b *liveBoard) showMembers(shown *page.Node) {
	node, at := *b.reading.node, b.shown.Board()
	if !at.HasLegalMove() {
		return
	}
	var opinions []value.Opinion
	var running []string
	if b.Searcher != nil {
		running = b.Searcher.Members()
	}
	for _, member := range running {
		search := node.Opinion(member)
		if now := b.Searcher.Thinking(member, node.At); now != nil && (search == nil || now.Depth() >= search.Depth() && now.Lines[0].Bound == analysis.Exact) {
			search = now
		}
		opinions = append(opinions, value.Opinion{Member: member, Search: search})
	}
	for _, stored := range node.Opinions {
		if !slices.Contains(running, stored.Member) {
			opinions = append(opinions, stored)
		}
	}
	node.Opinions, shown.Members = opinions, memberLines(at, opinions, shownPlies)
	move, vote := b.Committee.Vote(&node, at.IsChess960())
	for i := range shown.Members {
		line := &shown.Members[i]
		if line.Chosen = len(line.Steps) > 0 && line.Steps[0].Move == string(move); i >= len(running) && running != nil {
			line.Note = "not running"
		}
	}
	if chosen := analysis.LegalPart(*at, move); chosen != nil {
		shown.Decision, shown.Reason = "The vote: "+at.SAN(chosen[0]), fmt.Sprintf("By %s: %s.", vote.Policy, voters.Explain(vote.Why, at))
	}
}

// playable lists the legal moves. A king castles onto its rook, or onto the square that it ends on if that can mean nothing else.
func playable(position *board.Position) (moves []string) {
	for _, move := range analysis.LegalMoves(position) {
		moves = append(moves, move.String())
		if read, _ := position.ParseUCI(move.UCI(false)); read == move && move.UCI(false) != move.String() {
			moves = append(moves, move.UCI(false))
		}
	}
	return moves
}
