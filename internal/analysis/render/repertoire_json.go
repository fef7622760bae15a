package render

import (
	"strings"

	"github.com/quorum/quorum/internal/analysis/repertoire"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// RepertoireJSON is the check of a repertoire as JSON has it: see docs/repertoire.md.
type RepertoireJSON struct {
	Version    int                `json:"version"`
	Side       string             `json:"side"`
	Moves      int                `json:"moves"`
	Checked    int                `json:"checked"`
	Games      int                `json:"games"`
	Mistakes   []chapterErrorJSON `json:"mistakes"`
	Gaps       []gapJSON          `json:"gaps"`
	Departures []departureJSON    `json:"departures"`
	Conflicts  []conflictJSON     `json:"conflicts"`
	Searches   struct {
		Made   int `json:"made"`
		Reused int `json:"reused"`
	} `json:"searches"`
}

type chapterErrorJSON struct {
	mistakeJSON
	Chapter int         `json:"chapter"`
	People  *peopleView `json:"people,omitempty"`
}

type chapterMoveJSON struct {
	moveView
	Chapter int `json:"chapter"`
}

type gapJSON struct {
	FEN string `json:"fen"`
	chapterMoveJSON
	Games      int      `json:"games"`
	Numbers    []int    `json:"game_numbers,omitempty"`
	ProposedBy []string `json:"proposed_by"`
	Share      *float64 `json:"share,omitempty"`
	Answer     *Line    `json:"answer,omitempty"`
}

type departureJSON struct {
	Game  int    `json:"game"`
	Title string `json:"title"`
	FEN   string `json:"fen"`
	moveView
	By       string            `json:"by"`
	Expected []chapterMoveJSON `json:"expected"`
}

type conflictJSON struct {
	FEN   string            `json:"fen"`
	Moves []chapterMoveJSON `json:"moves"`
}

// NewRepertoireJSON returns a report for encoding. The caller counts the searches.
func NewRepertoireJSON(r repertoire.Report) RepertoireJSON {
	return RepertoireJSON{
		Version: JSONVersion, Side: strings.ToLower(r.Side.String()), Moves: r.Moves(), Checked: r.Checked, Games: r.Games,
		Mistakes: each(r.Mistakes, newChapterError), Gaps: each(r.Gaps, newGap), Departures: each(r.Departures, newDeparture),
		Conflicts: each(r.Conflicts(), func(at *repertoire.Position) conflictJSON {
			return conflictJSON{at.Path.Board().FEN(), chapterMoves(at)}
		}),
	}
}

// each converts a list. JSON has an empty one as [].
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func newChapterError(m repertoire.Mistake) chapterErrorJSON {
	at := m.At.Path.Board()
	mistake := mistakeJSON{FEN: at.FEN(), moveView: newMove(at, m.Move.Move), Loss: m.Loss, Judgement: m.Judgement, Better: NewLine(m.At.Path, m.Better)}
	return chapterErrorJSON{mistake, m.Move.Chapter.Number, newPeople(m.People)}
}

func newGap(gap repertoire.Gap) gapJSON {
	at := gap.At.Path.Board()
	out := gapJSON{
		FEN: at.FEN(), chapterMoveJSON: chapterMoveJSON{newMove(at, gap.Reply), gap.At.Chapter.Number},
		Games: len(gap.Games), Numbers: gap.Games, ProposedBy: append([]string{}, gap.Strong...),
	}
	if gap.Model != "" {
		out.ProposedBy = append(out.ProposedBy, gap.Model)
	}
	if gap.InFile {
		out.ProposedBy = append(out.ProposedBy, "you")
	}
	if gap.Share != nil {
		out.Share = new(Round(*gap.Share, shareDecimals))
	}
	if gap.Answer != nil {
		out.Answer = new(NewLine(gap.At.Path.After(gap.Reply), *gap.Answer))
	}
	return out
}

func newDeparture(d repertoire.Departure) departureJSON {
	out := departureJSON{d.Game, d.Title, d.Board.FEN(), newMove(&d.Board, d.Move), "opponent", chapterMoves(d.From)}
	if d.ByUser {
		out.By = "you"
	}
	return out
}

func chapterMoves(at *repertoire.Position) []chapterMoveJSON {
	return each(at.Moves, func(move repertoire.Move) chapterMoveJSON {
		return chapterMoveJSON{newMove(at.Path.Board(), move.Move), move.Chapter.Number}
	})
}

func newMove(at *board.Position, move board.Move) moveView {
	return moveView{Move: engine.Move(move.UCI(at.IsChess960())), SAN: at.SAN(move)}
}
