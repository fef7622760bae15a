package render

import (
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// Finding says what is wrong with a move, or nothing. The finding may be nil.
func Finding(at *board.Position, f *review.Finding) string {
	if f == nil {
		return ""
	}
	var parts []string
	if f.Judgement != marks.Sound {
		parts = append(parts, fmt.Sprintf("%s, loses %.1f%%.", capital(string(f.Judgement)), f.Loss))
		if f.MissedMate && f.Better.Score.IsMate() {
			parts = append(parts, "Misses a mate.")
		}
		if f.AllowedMate && f.Played.Score.IsMate() {
			parts = append(parts, "Allows a mate.")
		}
		proven, played := "", Score(at, f.Played.Score)
		if f.Proven {
			proven = "proven: "
		}
		if f.Ending != value.Ongoing && f.Played.Score == 0 {
			played = "a draw by " + string(f.Ending)
		}
		parts = append(parts, fmt.Sprintf("%s was better (%s%s against %s).", at.SAN(f.Better.PV[0]), proven, Score(at, f.Better.Score), played))
	}
	if people := f.People; people != nil {
		parts = append(parts, fmt.Sprintf("%s expects %s of people to find %s, and %s to play %s.",
			people.Model, percent(people.Better), at.SAN(f.Better.PV[0]), percent(people.Played), at.SAN(f.Played.PV[0])))
	}
	if f.Dispute != nil {
		opinions := make([]string, len(f.Dispute))
		for i, opinion := range f.Dispute {
			opinions[i] = opinion.Member + " " + Brief(opinion.Mark)
		}
		parts = append(parts, "Disputed: "+strings.Join(opinions, ", ")+".")
	}
	return strings.Join(parts, " ")
}

// Brief is a mark in a few words.
func Brief(mark marks.Mark) string {
	if mark.Judgement == marks.Sound {
		return fmt.Sprintf("no mark (%.1f%%)", mark.Loss)
	}
	return fmt.Sprintf("%s (%.1f%%)", mark.Judgement, mark.Loss)
}

// Ending names the rule by which a game is over, or nothing.
func Ending(ending value.Ending) string {
	switch ending {
	case value.Ongoing:
		return ""
	case value.Checkmate:
		return "Checkmate"
	default:
		return "Drawn by " + string(ending)
	}
}
