// Package report presents the results of matches as text, as JSON and as a web page.
package report

import (
	"encoding/json"
	"io"
	"time"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

// formatVersion is the version of the JSON report.
const formatVersion = 1

// report is all that is said of one match.
type report struct {
	Version int `json:"version"`
	summary
	SPRT       *sequentialTest    `json:"sprt,omitempty"`
	Null       *summary           `json:"null,omitempty"`
	Conditions results.Conditions `json:"conditions"`
}

// summary is a tally from A's side. What needs a spread of scores is nil without one.
type summary struct {
	Games      int         `json:"games"`
	Wins       int         `json:"wins"`
	Draws      int         `json:"draws"`
	Losses     int         `json:"losses"`
	Score      float64     `json:"score"`
	Elo        float64     `json:"elo"`
	EloMargin  float64     `json:"elo_margin"`
	NElo       *float64    `json:"nelo"`
	NEloMargin *float64    `json:"nelo_margin"`
	LOS        *float64    `json:"los"`
	Pairs      stats.Pairs `json:"pairs"`
	// Forfeits counts those of both sides.
	Forfeits      int      `json:"forfeits"`
	RepeatedPairs int      `json:"repeated_pairs"`
	A             side     `json:"a"`
	B             side     `json:"b"`
	DroppedLinks  int      `json:"dropped_links,omitzero"`
	Workers       []worker `json:"workers,omitempty"`

	unforfeited stats.Pairs
}

type sequentialTest struct {
	stats.SPRT
	LLR       float64     `json:"llr"`
	Threshold float64     `json:"threshold"`
	State     stats.State `json:"verdict"`
}

// side is what one side used and did, as means over its moves.
type side struct {
	Name  string  `json:"name"`
	Moves int     `json:"moves"`
	Depth float64 `json:"depth"`
	Nodes float64 `json:"nodes_per_move"`
	cost
	Forfeits     map[results.Forfeit]int `json:"forfeits,omitempty"`
	FirstForfeit string                  `json:"first_forfeit,omitempty"`
	Committee    *committee              `json:"committee,omitempty"`
	Ponder       *ponder                 `json:"ponder,omitempty"`
}

// ponder counts the moves before which a side pondered, and those on which it had guessed right.
type ponder struct {
	Moves   int     `json:"moves"`
	Hits    int     `json:"hits"`
	HitRate float64 `json:"hit_rate"`
}

type cost struct {
	Time float64 `json:"time_ms_per_move"`
	CPU  float64 `json:"cpu_ms_per_move"`
}

// committee and member hold shares of the side's moves, from 0 to 1.
type committee struct {
	Split     float64  `json:"split"`
	Overruled float64  `json:"overruled"`
	Members   []member `json:"members"`
}

type member struct {
	Name     string  `json:"name"`
	Proposed float64 `json:"proposed"`
	Followed float64 `json:"followed"`
	cost
}

// JSON writes one object: the report of a single match, or a list of several under "matches".
func JSON(w io.Writer, matches ...*results.Match) error {
	encoder := json.NewEncoder(w)
	if len(matches) == 1 {
		return encoder.Encode(newReport(matches[0]))
	}
	table := struct {
		Version int      `json:"version"`
		Matches []report `json:"matches"`
	}{Version: formatVersion}
	for _, match := range matches {
		table.Matches = append(table.Matches, newReport(match))
	}
	return encoder.Encode(table)
}

func newReport(match *results.Match) report {
	c := match.Conditions
	r := report{Version: formatVersion, Conditions: c, summary: summarize(&match.Main, c.A.Name, c.B.Name)}
	if c.SPRT != nil {
		llr := c.SPRT.LLR(match.Main.Pairs)
		r.SPRT = &sequentialTest{SPRT: *c.SPRT, LLR: llr, Threshold: stats.Threshold(), State: stats.Judge(llr)}
	}
	if match.Null.Pairs.Total() > 0 {
		r.Null = new(summarize(&match.Null, c.B.Name, c.B.Name))
	}
	return r
}

func summarize(tally *results.Tally, a, b string) summary {
	estimate := tally.Pairs.Estimate()
	s := summary{
		Games: tally.Wins + tally.Draws + tally.Losses,
		Wins:  tally.Wins, Draws: tally.Draws, Losses: tally.Losses,
		Score: estimate.Score, Elo: estimate.Elo, EloMargin: estimate.EloMargin,
		Pairs: tally.Pairs, RepeatedPairs: tally.Repeats, DroppedLinks: tally.DroppedLinks, unforfeited: tally.Unforfeited,
		A: newSide(a, tally.A), B: newSide(b, tally.B), Workers: newWorkers(tally),
	}
	if estimate.Spread {
		s.NElo, s.NEloMargin, s.LOS = &estimate.NElo, &estimate.NEloMargin, &estimate.LOS
	}
	for _, side := range []side{s.A, s.B} {
		for _, count := range side.Forfeits {
			s.Forfeits += count
		}
	}
	return s
}

func newSide(name string, tally results.SideTally) side {
	moves := tally.Moves
	s := side{
		Name: name, Moves: moves,
		Depth: mean(tally.Depth, tally.DepthMoves), Nodes: mean(tally.Nodes, moves),
		cost:     newCost(tally.Time, tally.CPU, moves),
		Forfeits: tally.Forfeits, FirstForfeit: tally.FirstForfeit,
	}
	if tally.Ponders > 0 {
		s.Ponder = &ponder{Moves: tally.Ponders, Hits: tally.PonderHits, HitRate: mean(tally.PonderHits, tally.Ponders)}
	}
	if len(tally.Members) == 0 {
		return s
	}
	s.Committee = &committee{Split: mean(tally.Splits, moves), Overruled: mean(tally.Overruled, moves)}
	for _, m := range tally.Members {
		s.Committee.Members = append(s.Committee.Members, member{
			Name: m.Name, Proposed: mean(m.Proposed, moves), Followed: mean(m.Followed, moves),
			cost: newCost(m.Time, m.CPU, moves),
		})
	}
	return s
}

func newCost(elapsed, cpu time.Duration, moves int) cost {
	const unit = float64(time.Millisecond)
	return cost{Time: mean(elapsed, moves) / unit, CPU: mean(cpu, moves) / unit}
}

func mean[T ~int | ~int64](sum T, count int) float64 {
	if count == 0 {
		return 0
	}
	return float64(sum) / float64(count)
}
