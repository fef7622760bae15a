package analysis

import (
	"encoding/json"
	"fmt"
	"io"
)

// jsonVersion is the version of the JSON format. Keys may be added within a version.
const jsonVersion = 1

// NewJSON returns a writer of one JSON object, with each position on a line of its own.
func NewJSON(w io.Writer) Writer { return &jsonWriter{out: w} }

type jsonWriter struct {
	out     io.Writer
	begun   bool
	titles  []string
	reviews []reviewView
}

func (j *jsonWriter) Position(game *Game, position *Position) error {
	line, err := json.Marshal(newView(game, position))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(j.out, "%s\n%s", j.separator(","), line)
	return err
}

func (j *jsonWriter) Game(game *Game) error {
	j.titles = append(j.titles, game.Title)
	if review := newReviewView(game); review != nil {
		j.reviews = append(j.reviews, *review)
	}
	return nil
}

func (j *jsonWriter) End(summary Summary) error {
	rest, err := json.Marshal(struct {
		Games   []string     `json:"games"`
		Reviews []reviewView `json:"reviews,omitempty"`
		Summary Summary      `json:"summary"`
	}{append([]string{}, j.titles...), j.reviews, summary})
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
	return fmt.Sprintf(`{"version":%d,"positions":[`, jsonVersion)
}
