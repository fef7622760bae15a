package exercise_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/exercise"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
)

// TestSchedule plays transcripts. A word is the exercise expected and what the user does with it: "+" for right, "-" for
// wrong and ">" to skip. "none" expects no exercise, "restart" begins a new run, and a length of time passes.
func TestSchedule(t *testing.T) {
	for _, transcript := range []string{
		"a- b+ c+ d+ a+ e+ none",
		"a- b> c> d> a+ e+ b+ c+ d+ none",
		"a+ b- restart b+ c+",
		"a+ b+ c+ d+ e- e- e+ none",
		"a+ b+ c+ d+ e+ 17h none 2h a+ b- c+ d+ e+ b+ none 19h b+ none 54h a+",
	} {
		synctest.Test(t, func(t *testing.T) {
			opened, err := toy.Members(&toy.Engine{Name: "idle"}).Open("", store.Write)
			toy.Must(t, err)
			defer opened.Close()
			var prepared []store.UserMove
			for _, file := range "abcde" {
				at := toy.Path("", string(file)+"3")
				prepared = append(prepared, store.UserMove{At: at, Move: analysis.LegalMoves(at.Board())[0]})
			}
			reviewer, exercises := &review.Reviewer{Store: opened.Store, Tree: opened.Tree}, exercise.FromRepertoire(prepared)
			trainer := exercise.NewTrainer(reviewer)
			for i, word := range strings.Fields(transcript) {
				if length, err := time.ParseDuration(word); err == nil {
					time.Sleep(length)
					continue
				} else if word == "restart" {
					trainer = exercise.NewTrainer(reviewer)
					continue
				}
				next, _, found := trainer.Next(exercises)
				index := slices.IndexFunc(exercises, func(e exercise.Exercise) bool { return found && e.Key == next.Key })
				if index != strings.IndexByte("abcde", word[0]) {
					t.Fatalf("%s: at word %d exercise %d is set", transcript, i+1, index+1)
				}
				switch word[1] {
				case '+':
					toy.Must(t, trainer.Record(prepared[index].At, prepared[index].Move))
				case '-':
					toy.Must(t, trainer.Record(prepared[index].At, board.NoMove))
				case '>':
					trainer.Skip(next)
				}
			}
		})
	}
}
