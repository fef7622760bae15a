package analysis

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/plugins/engine"
)

// Reasons name moves in UCI notation, and give the mover's expected result to one decimal.
var (
	uciMove    = regexp.MustCompile(`\b[a-h][1-8][a-h][1-8][qrbn]?\b`)
	percentage = regexp.MustCompile(`\b\d{1,3}\.\d%`)
)

// Explain returns the reason of a vote in a position, in SAN and from White's side.
func Explain(at *board.Position, vote *engine.Vote) string {
	p := Position{Board: at}
	p.Vote = vote
	return p.explanation()
}

// explanation returns the vote's reason in SAN and from White's side, like everything beside it.
func (p *Position) explanation() string {
	text := uciMove.ReplaceAllStringFunc(p.Vote.Reason, func(move string) string {
		for _, word := range p.san(engine.Move(move)) {
			return word
		}
		return move
	})
	if p.Vote.Policy == string(policy.Script) {
		return text // A user wrote it, so its percentages may mean anything.
	}
	label := "White's chances "
	if p.Board == nil {
		label = "the mover's chances "
	}
	return percentage.ReplaceAllStringFunc(text, func(word string) string {
		if share, err := strconv.ParseFloat(strings.TrimSuffix(word, "%"), 64); err == nil && p.turned() {
			word = fmt.Sprintf("%.1f%%", 100-share)
		}
		word, label = label+word, ""
		return word
	})
}
