package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

// falseAlarms is the share of matches on sound workers in which one is pointed out all the same.
const falseAlarms = 0.01

// worker is the part of a match that one of a pool's workers has played.
type worker struct {
	Name      string      `json:"name"`
	Games     int         `json:"games"`
	Score     float64     `json:"score"`
	Pairs     stats.Pairs `json:"pairs"`
	Forfeits  int         `json:"forfeits"`
	Speed     float64     `json:"nodes_per_second"`
	TimeScale float64     `json:"time_scale"`
	// Differs marks the worker whose score is furthest from the others', if that is more than chance.
	Differs bool `json:"differs"`

	others stats.Pairs
}

func newWorkers(tally *results.Tally) (workers []worker) {
	for _, name := range slices.Sorted(maps.Keys(tally.Workers)) {
		part := tally.Workers[name]
		w := worker{
			Name: name, Games: 2 * part.Pairs.Total(), Score: part.Pairs.Estimate().Score, Pairs: part.Pairs,
			Forfeits: part.Forfeits, TimeScale: cmp.Or(part.TimeScale, 1),
		}
		if part.Time > 0 {
			w.Speed = float64(part.Nodes) / part.Time.Seconds()
		}
		for score := range w.others {
			w.others[score] = tally.Pairs[score] - part.Pairs[score]
		}
		workers = append(workers, w)
	}
	markOutlier(workers, tally.Pairs)
	return workers
}

// markOutlier tests each worker's score against the rest. Of two that are as far apart, it marks the one with fewer games.
func markOutlier(workers []worker, all stats.Pairs) {
	if len(workers) == 0 || !hasInterval(all) {
		return
	}
	// The deviation of a pair's score comes from the 95% margin of their mean.
	deviation := all.Estimate().ScoreMargin / standardErrors(stats.ErrorRate) * math.Sqrt(float64(all.Total()))
	distance := func(w worker) float64 {
		own, others := w.Pairs.Total(), w.others.Total()
		if min(own, others) < fewestPairs {
			return 0
		}
		return math.Abs(w.Score-w.others.Estimate().Score) / deviation / math.Sqrt(1/float64(own)+1/float64(others))
	}
	furthest := slices.MaxFunc(workers, func(a, b worker) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), b.Games-a.Games) })
	if distance(furthest) > standardErrors(falseAlarms/float64(len(workers))) {
		workers[slices.Index(workers, furthest)].Differs = true
	}
}

// standardErrors is how far from its mean a normal value is with this chance.
func standardErrors(chance float64) float64 { return math.Sqrt2 * math.Erfcinv(chance) }

// meanTimeScale is the factor by which the workers' speeds have changed the clocks, over all games.
func (s summary) meanTimeScale() float64 {
	scale := 1.0
	for _, w := range s.Workers {
		scale += (w.TimeScale - 1) * mean(w.Games, s.Games)
	}
	return scale
}

func (r report) workersTable() Table {
	t := Table{Header: []string{"Worker", "Games", "Score", "Elo", "Forfeits", "Nodes a second", "Time scale"}}
	for _, w := range r.Workers {
		t.Add(w.Name, fmt.Sprint(w.Games), percent(w.Score), ShortElo(w.Pairs), fmt.Sprint(w.Forfeits), fmt.Sprintf("%.0f", w.Speed), fmt.Sprintf("%.2f×", w.TimeScale))
	}
	return t
}

func (t *Table) warnOfWorker(workers []worker) {
	for _, w := range workers {
		if w.Differs {
			t.Add("Warning", fmt.Sprintf("the results of worker %s differ from the rest by more than chance: A scored %s there, and %s elsewhere",
				w.Name, percent(w.Score), percent(w.others.Estimate().Score)))
		}
	}
}
