package render

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// JSONVersion is the version of the JSON formats. Keys may be added within a version.
const JSONVersion = 1

// NewJSON returns a writer of one JSON object, with each position on a line of its own.
func NewJSON(w io.Writer) review.Writer { return &jsonWriter{out: w} }

type jsonWriter struct {
	out     io.Writer
	begun   bool
	titles  []string
	reviews []reviewView
}

// reviewView sums up the review of a game.
type reviewView struct {
	Game          int                `json:"game"`
	White         *review.Player     `json:"white,omitempty"`
	Black         *review.Player     `json:"black,omitempty"`
	TurningPoints []turningPointView `json:"turning_points,omitempty"`
	Ending        value.Ending       `json:"ending,omitempty"`
}

type turningPointView struct {
	// Ply counts the game's positions before this one.
	Ply  int    `json:"ply"`
	Name string `json:"name"`
	moveView
	Loss      float64         `json:"loss"`
	Judgement marks.Judgement `json:"judgement"`
}

func (j *jsonWriter) Position(game *review.Game, position *review.Position) error {
	line, err := json.Marshal(NewView(game.Number, position))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(j.out, "%s\n%s", j.separator(","), line)
	return err
}

func (j *jsonWriter) Game(game *review.Game) error {
	j.titles = append(j.titles, game.Title)
	v := reviewView{Game: game.Number, White: game.Player(board.White), Black: game.Player(board.Black), Ending: game.Ending()}
	for _, ply := range game.TurningPoints() {
		p := position{game.Positions[ply]}
		v.TurningPoints = append(v.TurningPoints, turningPointView{ply, p.Name, p.move(p.Played), p.Finding.Loss, p.Finding.Judgement})
	}
	if v.White != nil || v.Black != nil {
		j.reviews = append(j.reviews, v)
	}
	return nil
}

func (j *jsonWriter) End(summary review.Summary) error {
	rest, err := json.Marshal(struct {
		Games   []string       `json:"games"`
		Reviews []reviewView   `json:"reviews,omitempty"`
		Totals  *totals.Totals `json:"totals,omitempty"`
		Summary review.Summary `json:"summary"`
	}{append([]string{}, j.titles...), j.reviews, summary.Totals, summary})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(j.out, "%s\n],%s\n", j.separator(""), rest[len("{"):])
	return err
}

// separator returns the start of the object the first time, and later what it is given.
func (j *jsonWriter) separator(later string) string {
	if j.begun {
		return later
	}
	j.begun = true
	return fmt.Sprintf(`{"version":%d,"positions":[`, JSONVersion)
}
