// Package totals sums up one player's reviewed games. It is pure.
//
// game.go has the summary of a game, of which thousands can be kept, and totals.go adds summaries up.
// phase.go, clock.go and opening.go each have one way of grouping moves or games.
package totals

import (
	"regexp"

	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/plugins/engine"
)

// Game is the summary of one side's play in a game. It comes back whole from JSON.
type Game struct {
	// Number is what the totals call the game.
	Number  int
	Side    board.Color
	Opening Opening
	// Month is as "2024-03", or empty if it is unknown.
	Month string
	// Points are 0, 0.5 or 1, or nil if the game has no result.
	Points *float64
	// Whole has all the side's moves, Phases those of each [Phase], and Clock those of each span of time left.
	Whole  Part
	Phases [phases]Part
	Clock  [len(clockSpans)]Part
	// Mistakes are the marked moves, in the order of play.
	Mistakes []Mistake
}

// Part is how some of a game's moves were played. It may have none.
type Part struct {
	Moves    int
	Accuracy float64
}

// Move is a move in UCI notation and in SAN.
type Move struct {
	UCI engine.Move `json:"move"`
	SAN string      `json:"san"`
}

// Mistake is a move with a mark.
type Mistake struct {
	FEN string `json:"fen"`
	// Key is the position's, and Ply counts the game's positions before it.
	Key uint64 `json:"key,string,omitempty"`
	Ply int    `json:"ply"`
	// Name is the move's number, as "12...".
	Name string `json:"name"`
	Move
	Loss      float64         `json:"loss"`
	Judgement marks.Judgement `json:"judgement"`
	Better    Move            `json:"better"`
}

// NewGame sums up a side's moves, of which there is at least one. They and the course are as
// [marks.Accuracy] takes them, and plies has each move's index in the record. The caller adds the number and the mistakes.
func NewGame(record *pgn.Game, side board.Color, course []float64, moves []marks.Graded, plies []int) Game {
	game := Game{Side: side, Opening: openingOf(record), Month: monthOf(record), Points: pointsOf(record.Result, side)}
	var byPhase [phases][]marks.Graded
	var byClock [len(clockSpans)][]marks.Graded
	phaseAt := phasesOf(record)
	for i, move := range moves {
		phase := phaseAt[plies[i]]
		byPhase[phase] = append(byPhase[phase], move)
		if span, timed := clockSpanAt(record, plies[i]); timed {
			byClock[span] = append(byClock[span], move)
		}
	}
	game.Whole = grade(course, moves)
	for phase, moves := range byPhase {
		game.Phases[phase] = grade(course, moves)
	}
	for span, moves := range byClock {
		game.Clock[span] = grade(course, moves)
	}
	return game
}

func grade(course []float64, moves []marks.Graded) Part {
	if len(moves) == 0 {
		return Part{}
	}
	return Part{len(moves), marks.Accuracy(course, moves)}
}

var dateSyntax = regexp.MustCompile(`^\s*(\d{4})[./-](?:0?([1-9])|(1[0-2]))\b`)

func monthOf(record *pgn.Game) string {
	for _, tag := range []string{"Date", "UTCDate"} {
		switch date := dateSyntax.FindStringSubmatch(record.Tag(tag)); {
		case date == nil:
		case date[2] != "":
			return date[1] + "-0" + date[2]
		default:
			return date[1] + "-" + date[3]
		}
	}
	return ""
}

// points are White's and Black's for each result.
var points = map[pgn.Result][2]float64{
	pgn.WhiteWins: {1, 0}, pgn.BlackWins: {0, 1}, pgn.Draw: {0.5, 0.5},
	pgn.DoubleForfeit: {0, 0}, pgn.WhiteDrawsAlone: {0.5, 0}, pgn.BlackDrawsAlone: {0, 0.5},
}

func pointsOf(result pgn.Result, side board.Color) *float64 {
	if both, decided := points[result]; decided {
		return &both[side]
	}
	return nil
}
