package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
)

// Format 1 is a bbolt database with a header, and a node under each position's key. A record is a
// CRC-32 of its key and text, and then JSON.

type oldHeader struct {
	Version, Positions int
	Root, Shown        oldPlace
	Board              struct {
		Ahead           []string
		Given, Settling oldPlace
	}
	Reference string
}

type oldPlace struct {
	FEN   string
	Moves []string
}

type oldNode struct {
	Opinions []struct {
		Member string
		oldLine
	}
	Judge string
	Edges []struct {
		Move      board.Move
		Proposals []struct {
			Member string
			Value  analysis.Score
		}
		// Verdict is the judge's line or, without moves, only a ceiling.
		Verdict  *oldLine
		Imported bool
	}
}

type oldLine struct {
	Value  analysis.Score
	Depth  int
	Effort time.Duration
	Moves  []board.Move
}

func unseal[T oldHeader | oldNode](key, record []byte, content *T) error {
	if len(record) < crc32.Size || binary.BigEndian.Uint32(record) != crc32.ChecksumIEEE(slices.Concat(key, record[crc32.Size:])) {
		return errors.New("a record fails its checksum")
	}
	return json.Unmarshal(record[crc32.Size:], content)
}

func (p oldPlace) text(more ...string) string {
	if p.FEN == "" {
		return ""
	}
	return p.FEN + " moves " + strings.Join(slices.Concat(p.Moves, more), " ")
}

// searches rebuilds the searches that a node was made of, in an order in which each member's opinion is its latest.
func (n *oldNode) searches(engine func(member string) analysis.EngineID) (searches []*analysis.Search) {
	add := func(member string, line oldLine) *analysis.Search {
		searches = append(searches, &analysis.Search{
			Engine: engine(member), MultiPV: 1, Time: line.Effort,
			Lines: []analysis.Line{{PV: line.Moves, Score: line.Value, Depth: line.Depth}},
		})
		return searches[len(searches)-1]
	}
	for _, edge := range n.Edges {
		for _, proposal := range edge.Proposals {
			add(proposal.Member, oldLine{Value: proposal.Value, Moves: []board.Move{edge.Move}})
		}
	}
	for _, opinion := range n.Opinions {
		search := add(opinion.Member, opinion.oldLine)
		for _, edge := range n.Edges {
			line := analysis.Line{PV: []board.Move{edge.Move}, Bound: analysis.NoScore}
			switch verdict := edge.Verdict; {
			case opinion.Member != n.Judge || slices.Index(opinion.Moves, edge.Move) == 0:
				continue
			case verdict != nil && len(verdict.Moves) > 0:
				line = analysis.Line{PV: verdict.Moves, Score: verdict.Value, Depth: verdict.Depth}
			case verdict != nil:
				line.Score, line.Bound, line.Depth = verdict.Value, analysis.UpperBound, verdict.Depth
			}
			search.Lines = append(search.Lines, line)
		}
		search.MultiPV = len(search.Lines)
	}
	return searches
}
