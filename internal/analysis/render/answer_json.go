package render

import (
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/plugins/engine"
)

// AnswerJSON is an answer as JSON has it: see docs/explore.md.
type AnswerJSON struct {
	Version   int             `json:"version"`
	FEN       string          `json:"fen"`
	Judge     string          `json:"judge,omitempty"`
	Positions int             `json:"positions"`
	Moves     []candidateJSON `json:"moves"`
	Yours     AuditJSON       `json:"yours"`
}

type candidateJSON struct {
	moveView
	CP         *int          `json:"cp,omitempty"`
	Mate       *int          `json:"mate,omitempty"`
	Depth      int           `json:"depth,omitempty"`
	Line       []engine.Move `json:"line"`
	ProposedBy []string      `json:"proposed_by"`
	Settled    bool          `json:"settled"`
	Imported   bool          `json:"imported,omitempty"`
}

// AuditJSON is how the user's moves fare.
type AuditJSON struct {
	Moves    int           `json:"moves"`
	Checked  int           `json:"checked"`
	Mistakes []mistakeJSON `json:"mistakes"`
}

type mistakeJSON struct {
	FEN string `json:"fen"`
	moveView
	Loss      float64         `json:"loss"`
	Judgement marks.Judgement `json:"judgement"`
	Better    Line            `json:"better"`
}

// NewAnswerJSON returns an answer for encoding.
func NewAnswerJSON(a explore.Answer, audit explore.Audit) AnswerJSON {
	out := AnswerJSON{
		Version: JSONVersion, FEN: a.Root.Board().FEN(), Judge: a.Node.Judge, Positions: a.Positions,
		Moves: []candidateJSON{}, Yours: NewAuditJSON(audit),
	}
	for _, c := range a.Moves {
		line := NewLine(a.Root, c.Line)
		move := candidateJSON{moveView: line.moveView, Line: line.PV, ProposedBy: []string{}, Settled: c.Settled, Imported: c.Imported}
		if c.Known {
			move.CP, move.Mate, move.Depth = line.CP, line.Mate, line.Depth
		}
		for _, stance := range c.Stances {
			move.ProposedBy = append(move.ProposedBy, stance.Member)
		}
		out.Moves = append(out.Moves, move)
	}
	return out
}

// NewAuditJSON returns an audit for encoding.
func NewAuditJSON(audit explore.Audit) AuditJSON {
	out := AuditJSON{audit.Moves, audit.Checked, []mistakeJSON{}}
	for _, m := range audit.Mistakes {
		out.Mistakes = append(out.Mistakes, mistakeJSON{m.At.Board().FEN(), NewLine(m.At, m.Played).moveView, m.Loss, m.Judgement, NewLine(m.At, m.Better)})
	}
	return out
}
