package analysis

import (
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
)

// playedView is the move that a game went on with, and its review.
type playedView struct {
	moveView
	// Comment is what the input says about the move.
	Comment string `json:"comment,omitempty"`
	opinionView
	// Disputed says that members differ on whether the move deserves a mark.
	Disputed bool `json:"disputed,omitempty"`
	// Proven says that the rules or the endgame tables give the loss.
	Proven bool `json:"proven,omitempty"`
	// Opinions are each member's, if the move is disputed.
	Opinions []memberOpinionView `json:"opinions,omitempty"`
}

// opinionView is a move's review. It is empty if the move has had none.
type opinionView struct {
	// Loss is in the mover's Win%.
	Loss        *float64         `json:"loss,omitempty"`
	Judgement   review.Judgement `json:"judgement,omitempty"`
	Glyph       string           `json:"glyph,omitempty"`
	MissedMate  bool             `json:"missed_mate,omitempty"`
	AllowedMate bool             `json:"allowed_mate,omitempty"`
	// Continuation starts with the move played. Better starts with another, if one is better.
	// Both are on the master's scale.
	Continuation *lineView `json:"continuation,omitempty"`
	Better       *lineView `json:"better,omitempty"`
}

type memberOpinionView struct {
	Name string `json:"name"`
	opinionView
}

func (p *Position) describePlayed() *playedView {
	if p.Played == engine.NoMove {
		return nil
	}
	v := &playedView{moveView: p.describeMove(p.Played), Comment: p.Comment}
	if p.Finding == nil {
		return v
	}
	v.opinionView, v.Disputed, v.Proven = p.describeOpinion(p.Finding.Opinion), p.Finding.Disputed(), p.Finding.Proven
	if v.Disputed {
		for _, opinion := range p.Finding.Members {
			v.Opinions = append(v.Opinions, memberOpinionView{opinion.Member, p.describeOpinion(opinion)})
		}
	}
	return v
}

func (p *Position) describeOpinion(opinion review.Opinion) opinionView {
	v := opinionView{
		Loss: new(opinion.Loss()), Judgement: opinion.Judgement(), Glyph: opinion.Judgement().Glyph(),
		MissedMate: opinion.MissedMate(), AllowedMate: opinion.AllowedMate(), Continuation: new(p.describeLine(opinion.Played)),
	}
	if opinion.Better.PV[0] != opinion.Played.PV[0] {
		v.Better = new(p.describeLine(opinion.Better))
	}
	return v
}

// faulted reports whether the move has a mark, or missed or allowed a mate.
func (o opinionView) faulted() bool {
	return o.Judgement != review.Sound || o.MissedMate || o.AllowedMate
}

// sentence says what is wrong with a move, or nothing.
func (v *playedView) sentence() string {
	var parts []string
	if v.Judgement != review.Sound {
		parts = append(parts, fmt.Sprintf("%s%s, loses %.1f%%.", strings.ToUpper(string(v.Judgement[:1])), v.Judgement[1:], *v.Loss))
	}
	if v.MissedMate {
		parts = append(parts, "Misses a mate.")
	}
	if v.AllowedMate {
		parts = append(parts, "Allows a mate.")
	}
	if v.faulted() && v.Proven {
		parts = append(parts, fmt.Sprintf("%s was better (proven: %s against %s).", v.Better.SAN, v.Better.outcome(), v.Continuation.outcome()))
	} else if v.faulted() {
		parts = append(parts, fmt.Sprintf("%s was better (%s against %s).", v.Better.SAN, v.Better.Score, v.Continuation.Score))
	}
	if v.Disputed {
		opinions := make([]string, len(v.Opinions))
		for i, opinion := range v.Opinions {
			opinions[i] = opinion.Name + " " + opinion.brief()
		}
		parts = append(parts, "Disputed: "+strings.Join(opinions, ", ")+".")
	}
	return strings.Join(parts, " ")
}

// outcome puts a proven score into words.
func (s scoreView) outcome() string {
	switch {
	case s.CP == nil:
		return s.Score
	case *s.CP > 0:
		return "a win for White"
	case *s.CP < 0:
		return "a win for Black"
	default:
		return "a draw"
	}
}

// brief is an opinion in a few words.
func (o opinionView) brief() string {
	if o.Judgement == review.Sound {
		return fmt.Sprintf("no mark (%.1f%%)", *o.Loss)
	}
	return fmt.Sprintf("%s (%.1f%%)", o.Judgement, *o.Loss)
}
