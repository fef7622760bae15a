package totals

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Totals are how a player has played. docs/games.md describes them as JSON.
type Totals struct {
	// Figure is that of all the games.
	Figure
	Phases struct {
		Opening    Figure `json:"opening"`
		Middlegame Figure `json:"middlegame"`
		Endgame    Figure `json:"endgame"`
	} `json:"phases"`
	// Each list has only groups with a game. Openings has the most played first, Clock the most time, and Months the earliest.
	Sides    []Group        `json:"sides"`
	Openings []OpeningGroup `json:"openings"`
	Clock    []Group        `json:"clock"`
	Months   []Group        `json:"months"`
	// Repeated has the most frequent first, and among those the worst.
	Repeated []Repeated `json:"repeated"`
}

// Figure is an accuracy, with the games that it rests on.
type Figure struct {
	Games int `json:"games"`
	Moves int `json:"moves"`
	// Accuracy is the mean of the games' accuracies. Of parts of games, each weighs as its moves. It is nil if there is no game.
	Accuracy *float64 `json:"accuracy,omitempty"`
	// Score is the share of the points, from 0 to 1, in those games that have a result. Parts of games have none.
	Score *float64 `json:"score,omitempty"`
	// Numbers are those of the games.
	Numbers []int `json:"game_numbers"`
}

// Group is a figure with a name.
type Group struct {
	Name string `json:"name"`
	Figure
}

// OpeningGroup is an opening as the player had it with one side, "white" or "black".
type OpeningGroup struct {
	ECO  string `json:"eco"`
	Side string `json:"side"`
	Group
}

// Repeated is a mistake that was made in the same position in several games. It is as the first of them has it.
type Repeated struct {
	Mistake
	Games int `json:"games"`
	// Numbers are those of the games, and Plies say where each has the mistake.
	Numbers []int `json:"game_numbers"`
	Plies   []int `json:"plies"`
}

// Sum adds up games.
func Sum(summaries []Game) *Totals {
	games := make([]*Game, len(summaries))
	for i := range summaries {
		games[i] = &summaries[i]
	}
	t := &Totals{Figure: ofWhole(games), Sides: groups(games, sideName), Openings: openings(games), Clock: []Group{}, Repeated: repeated(games)}
	slices.Reverse(t.Sides) // White first
	t.Months = groups(games, func(g *Game) string { return g.Month })
	for phase, figure := range [phases]*Figure{&t.Phases.Opening, &t.Phases.Middlegame, &t.Phases.Endgame} {
		*figure = ofParts(games, func(g *Game) Part { return g.Phases[phase] })
	}
	for i, span := range clockSpans {
		if figure := ofParts(games, func(g *Game) Part { return g.Clock[i] }); figure.Games > 0 {
			t.Clock = append(t.Clock, Group{span.name, figure})
		}
	}
	return t
}

// PhaseGroups returns the phases that have a game, in their order.
func (t *Totals) PhaseGroups() []Group {
	all := []Group{{"opening", t.Phases.Opening}, {"middlegame", t.Phases.Middlegame}, {"endgame", t.Phases.Endgame}}
	return slices.DeleteFunc(all, func(g Group) bool { return g.Games == 0 })
}

func sideName(g *Game) string { return strings.ToLower(g.Side.String()) }

// mean is a weighted mean.
type mean struct{ sum, weight float64 }

func (m *mean) add(value, weight float64) { m.sum, m.weight = m.sum+value*weight, m.weight+weight }

// rounded returns the mean with so many decimals, or nil if it is of nothing.
func (m *mean) rounded(decimals int) *float64 {
	if m.weight == 0 {
		return nil
	}
	return new(math.Round(m.sum/m.weight*math.Pow10(decimals)) / math.Pow10(decimals))
}

func ofWhole(games []*Game) Figure {
	var accuracy, score mean
	for _, game := range games {
		if accuracy.add(game.Whole.Accuracy, 1); game.Points != nil {
			score.add(*game.Points, 1)
		}
	}
	figure := ofParts(games, func(g *Game) Part { return g.Whole })
	figure.Accuracy, figure.Score = accuracy.rounded(1), score.rounded(3)
	return figure
}

func ofParts(games []*Game, pick func(*Game) Part) Figure {
	var accuracy mean
	figure := Figure{Numbers: []int{}}
	for _, game := range games {
		if part := pick(game); part.Moves > 0 {
			accuracy.add(part.Accuracy, float64(part.Moves))
			figure.Moves, figure.Numbers = figure.Moves+part.Moves, append(figure.Numbers, game.Number)
		}
	}
	figure.Games, figure.Accuracy = len(figure.Numbers), accuracy.rounded(1)
	return figure
}

// split groups games by a key, in the order in which the keys first appear.
func split[Key comparable](games []*Game, key func(*Game) Key) (parts [][]*Game) {
	index := map[Key]int{}
	for _, game := range games {
		i, known := index[key(game)]
		if !known {
			i, index[key(game)], parts = len(parts), len(parts), append(parts, nil)
		}
		parts[i] = append(parts[i], game)
	}
	return parts
}

// groups returns a figure for each name that is not empty, in the order of the alphabet.
func groups(games []*Game, name func(*Game) string) []Group {
	all := []Group{}
	for _, part := range split(games, name) {
		if name(part[0]) != "" {
			all = append(all, Group{name(part[0]), ofWhole(part)})
		}
	}
	slices.SortFunc(all, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func openings(games []*Game) []OpeningGroup {
	type key struct {
		side    board.Color
		opening string
	}
	all := []OpeningGroup{}
	for _, part := range split(games, func(g *Game) key { return key{g.Side, g.Opening.group()} }) {
		all = append(all, OpeningGroup{part[0].Opening.ECO, sideName(part[0]), Group{sharedName(part), ofWhole(part)}})
	}
	slices.SortStableFunc(all, func(a, b OpeningGroup) int { return cmp.Or(b.Games-a.Games, strings.Compare(a.ECO, b.ECO)) })
	return all
}

func repeated(games []*Game) []Repeated {
	type key struct {
		position uint64
		move     engine.Move
	}
	all, index := []Repeated{}, map[key]int{}
	for _, game := range games {
		for _, mistake := range game.Mistakes {
			made := key{mistake.Key, mistake.UCI}
			if _, known := index[made]; !known {
				index[made], all = len(all), append(all, Repeated{Mistake: mistake})
			}
			if r := &all[index[made]]; r.Games == 0 || r.Numbers[r.Games-1] != game.Number {
				r.Key, r.Games, r.Numbers, r.Plies = 0, r.Games+1, append(r.Numbers, game.Number), append(r.Plies, mistake.Ply)
			}
		}
	}
	all = slices.DeleteFunc(all, func(r Repeated) bool { return r.Games == 1 })
	slices.SortStableFunc(all, func(a, b Repeated) int { return cmp.Or(b.Games-a.Games, cmp.Compare(b.Loss, a.Loss)) })
	return all
}
