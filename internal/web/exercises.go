package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/exercise"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/web/page"
)

// The states of an exercise, by the names that the page knows.
const (
	justSet       = "set"
	answeredWrong = "wrong"
	answeredRight = "right"
	givenUp       = "shown"
)

// training is the exercise that is set.
type training struct {
	mu sync.Mutex
	exercise.Exercise
	at *analysis.Path
	// mistake is the move that the user once played there, or board.NoMove.
	mistake board.Move
	// set has all the exercises of its kind, and counts says how they stand.
	set    []exercise.Exercise
	counts exercise.Counts
	// answered says that the first answer has been given, which alone counts.
	answered bool
}

// nextExercise sets one from the user's "repertoire", or else from their mistakes. The details may name the position that they leave.
func (a *application) nextExercise(_ context.Context, d details) (page.Exercise, error) {
	t := &a.training
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.at != nil && !t.answered && d.From == t.at.Board().FEN() {
		a.Trainer.Skip(t.Exercise)
	}
	var exercises []exercise.Exercise
	var none string
	switch {
	case d.Text == "repertoire":
		exercises, none = exercise.FromRepertoire(a.board.store.Prepared()), "You have no repertoire here yet. Press Add, and give its PGN as your repertoire for White or Black."
	case a.Library.Player() == "":
		none = "Add your games, and give your name above their list. Your mistakes in them become exercises."
	default:
		exercises, none = exercise.FromMistakes(a.Library.Played()), "No game of yours that has been reviewed has a mistake."
	}
	var found bool
	t.set, t.at, t.answered = exercises, nil, false
	if t.Exercise, t.counts, found = a.Trainer.Next(exercises); found {
		t.at, t.mistake = a.Trainer.Path(t.Exercise)
	}
	if t.at == nil {
		if len(exercises) > 0 {
			none = "All are solved. They come back tomorrow, and later each time that you get them right."
		}
		return page.Exercise{Position: page.Position{Notes: []string{none}}, Counts: countsText(t.counts)}, nil
	}
	shown := t.view(justSet)
	shown.Position.Notes = []string{"What do you play here? Your repertoire's move is right, and so is any that loses little."}
	if t.mistake != board.NoMove {
		shown.Position.Notes = []string{t.story(a.Trainer.Assess(t.at, t.mistake), &shown.Position), "Find a better move."}
	}
	return shown, nil
}

func countsText(c exercise.Counts) string {
	return fmt.Sprintf("%d to repeat · %d new · %d solved", c.Again, c.New, c.Solved)
}

func (t *training) view(state string) page.Exercise {
	start, moves := t.at.Moves()
	at := t.at.Board()
	shown := page.Exercise{
		Start: start.FEN(), Steps: steps(start, moves...), State: state, Counts: countsText(t.counts),
		Position: page.Position{Name: pgn.MoveNumber(at), FEN: at.FEN(), BlackToMove: at.SideToMove() == board.Black},
	}
	if t.Game != 0 {
		shown.Place = fmt.Sprintf("%d.%d", t.Game, t.Ply)
	}
	if state == justSet || state == answeredWrong {
		shown.Position.Playable = playable(at)
	}
	return shown
}

// story shows the mistake of the game. Its finding may be nil.
func (t *training) story(f *review.Finding, shown *page.Position) string {
	story := "In your game you played " + t.at.Board().SAN(t.mistake)
	if f != nil {
		story, shown.Played = story+f.Judgement.Glyph(), t.played(f)
	}
	if t.Times > 1 {
		story += fmt.Sprintf(". You have gone wrong here %d times", t.Times)
	}
	return story + "."
}

func (t *training) played(f *review.Finding) *page.Played {
	step := steps(*t.at.Board(), f.Played.PV[0])[0]
	return &page.Played{SAN: step.SAN, Move: step.Move, Judgement: string(f.Judgement), Glyph: f.Judgement.Glyph()}
}

// answer judges a move in the exercise that is set, or without one shows the solution.
func (a *application) answer(ctx context.Context, d details) (page.Exercise, error) {
	t := &a.training
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.at == nil || d.From != t.at.Board().FEN() || len(d.Moves) > 1 {
		return page.Exercise{}, errors.New("another exercise has been set since, so press Next")
	}
	// Without an answer the judge is asked about the move that the user played or has prepared.
	answer, judged := board.NoMove, t.mistake
	if t.Prepared != nil {
		judged = t.Prepared[0].Move
	}
	if len(d.Moves) == 1 {
		after, err := extend(t.at, d.Moves)
		if err != nil {
			return page.Exercise{}, err
		}
		answer, judged = after.Move(), after.Move()
	}
	if judge := a.Searcher.Members()[0]; a.Searcher.Down(judge) != nil {
		return page.Exercise{}, fmt.Errorf("%s is not running, so the move cannot be checked and does not count", judge)
	}
	if err := a.turns.do(ctx, checkingAnswer, func(ctx context.Context) error { return a.Trainer.Search(ctx, t.at, judged) }); err != nil {
		return page.Exercise{}, err
	}
	finding := a.Trainer.Assess(t.at, judged)
	if finding == nil {
		return page.Exercise{}, errors.New("the judge has given that move no score, so it does not count")
	}
	if !t.answered {
		t.answered = true
		if err := a.Trainer.Record(t.at, answer); err != nil {
			return page.Exercise{}, err
		}
		_, t.counts, _ = a.Trainer.Next(t.set)
	}
	return t.verdict(answer, finding), nil
}

// verdict shows what the judge makes of an answer. A wrong one gets its refutation, and no hint.
func (t *training) verdict(answer board.Move, f *review.Finding) (shown page.Exercise) {
	at := t.at.Board()
	own, best := pageLine("Your move", at, f.Played), pageLine("Best", at, f.Better)
	own.Tone, best.Tone = string(f.Judgement), "better"
	var notes []string
	var lines []page.Line
	switch {
	case answer == board.NoMove:
		shown, lines = t.view(givenUp), []page.Line{best}
		if own.Name = "Played"; t.Prepared != nil {
			own.Name = "Prepared"
		}
		if f.HasBetter() {
			lines = append(lines, own)
		}
		notes = []string{t.preparedText(), fmt.Sprintf("%s is best. This one will come back.", best.Steps[0].SAN)}
	case f.Judgement != marks.Sound:
		shown, lines = t.view(answeredWrong), []page.Line{own}
		shown.Position.Played = t.played(f)
		notes = []string{fmt.Sprintf("%s loses %.1f%%.", own.Steps[0].SAN, f.Loss), "Try again. This one will come back."}
		if t.Prepares(answer) {
			notes = slices.Insert(notes, 1, "It is your repertoire's move, which needs mending.")
		}
	default:
		own.Tone = "better"
		shown, lines = t.view(answeredRight), []page.Line{own}
		if notes = []string{own.Steps[0].SAN + " is best."}; f.HasBetter() {
			notes, lines = []string{fmt.Sprintf("%s loses only %.1f%%.", own.Steps[0].SAN, f.Loss)}, append(lines, best)
		}
		notes = append(notes, t.preparedText())
	}
	shown.Position.Notes = []string{join(" ", notes...)}
	shown.Position.Review = []page.Table{{Title: "Valued by " + f.Member, Head: "Line", Lines: lines}}
	return shown
}

func (t *training) preparedText() string {
	var moves []string
	for _, prepared := range t.Prepared {
		moves = append(moves, t.at.Board().SAN(prepared.Move))
	}
	if moves == nil {
		return ""
	}
	return "Your repertoire has " + render.List(moves) + "."
}
