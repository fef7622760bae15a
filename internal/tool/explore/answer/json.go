package answer

import (
	"encoding/json"
	"io"
)

// JSONVersion is that of the JSON's format: see docs/explore.md.
const JSONVersion = 1

type jsonAnswer struct {
	Version   int        `json:"version"`
	FEN       string     `json:"fen"`
	Positions int        `json:"positions"`
	Moves     []jsonMove `json:"moves"`
}

type jsonMove struct {
	Move       string   `json:"move"`
	SAN        string   `json:"san"`
	CP         *int     `json:"cp,omitempty"`
	Mate       *int     `json:"mate,omitempty"`
	Line       []string `json:"line"`
	ProposedBy []string `json:"proposed_by"`
	Settled    bool     `json:"settled"`
	Imported   bool     `json:"imported,omitempty"`
}

// WriteJSON writes the answer as one JSON object.
func (a Answer) WriteJSON(w io.Writer) error {
	root := a.Root.Position()
	out := jsonAnswer{Version: JSONVersion, FEN: root.FEN(), Positions: a.Positions, Moves: []jsonMove{}}
	for _, move := range a.Moves {
		m := jsonMove{
			Move: move.Move.UCI(root.IsChess960()), SAN: root.SAN(move.Move),
			ProposedBy: []string{}, Settled: move.Settled, Imported: move.Imported,
		}
		if score := ForWhite(a.Root, move.Value).Score(); move.Known && score.Mate {
			m.Mate = &score.Value
		} else if move.Known {
			m.CP = &score.Value
		}
		for _, step := range move.Line {
			m.Line = append(m.Line, step.UCI(root.IsChess960()))
		}
		for _, stance := range move.Stances {
			m.ProposedBy = append(m.ProposedBy, stance.Member)
		}
		out.Moves = append(out.Moves, m)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
