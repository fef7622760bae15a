package web

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

// pageLine shows a line of a position.
func pageLine(name string, at *board.Position, line analysis.Line) page.Line {
	shown := page.Line{Name: name, Depth: line.Depth, Steps: steps(*at, line.PV...)}
	if line.Bound == analysis.Exact {
		shown.Value = pageValue(at, line.Score)
	}
	return shown
}

func pageValue(at *board.Position, score analysis.Score) *page.Value {
	return &page.Value{Score: render.Score(at, score), Height: render.Round(marks.WinPercent(score.ForWhite(at)), 1)}
}

// ballotLine shows a line of a vote. The position is nil if the rules are unknown.
func ballotLine(name string, at *board.Position, v render.Line) page.Line {
	line, moves := page.Line{Name: name, Solved: v.Solved, Expected: v.Expected, Depth: v.Depth}, v.PV
	if v.Score != "" {
		line.Value = &page.Value{Score: v.Score, Height: v.Win}
	}
	if len(moves) == 0 && v.Move != engine.NoMove {
		moves = []engine.Move{v.Move}
	}
	if at != nil {
		line.Steps = steps(*at, analysis.LegalPart(*at, moves...)...)
		return line
	}
	for _, move := range moves {
		line.Steps = append(line.Steps, page.Step{SAN: string(move), Move: string(move)})
	}
	return line
}

// ofMember makes a line a member's, and notes beside its name those of the remarks that are not empty.
func ofMember(line page.Line, remarks ...string) page.Line {
	line.Member, line.Note = true, join(", ", remarks...)
	return line
}

// count writes a number of things, as "1 game" or "2 games".
func count(number int, thing string) string {
	if number != 1 {
		thing += "s"
	}
	return fmt.Sprint(number, " ", thing)
}

func join(separator string, words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), separator)
}

// steps spells out legal moves, so that the page needs no rules.
func steps(at board.Position, moves ...board.Move) (steps []page.Step) {
	for i, move := range moves {
		step := page.Step{SAN: at.SAN(move), Move: move.UCI(at.IsChess960())}
		if i == 0 || at.SideToMove() == board.White {
			step.Number = pgn.MoveNumber(&at)
		}
		at.Play(move)
		step.FEN = at.FEN()
		steps = append(steps, step)
	}
	return steps
}

// capital begins words with a capital letter.
func capital(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + words[size:]
}
