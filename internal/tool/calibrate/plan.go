package calibrate

import (
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/proxy"
)

// DefaultBudget is the time that a calibration takes unless the user says otherwise.
const DefaultBudget = 20 * time.Minute

// With no time for a move given, the budget is cut into about this many moves, within these bounds.
const (
	plannedMoves = 150_000
	quickestMove = 3 * time.Millisecond
	slowestMove  = time.Second
)

// Plan says what to calibrate, and how.
type Plan struct {
	Config      config.Config
	Environment proxy.Environment
	Budget      time.Duration
	// MoveTime is each engine's time for an average move. Zero takes it from the budget.
	MoveTime time.Duration
	// Concurrency is the number of games at once. Zero is as many as have a core for each thread.
	Concurrency int
	// OnProgress is told how much of the budget is spent, and on what.
	OnProgress func(spent time.Duration, stage string)
}

// fillIn chooses what the user has left open.
func (p *Plan) fillIn() {
	if p.Concurrency == 0 {
		p.Concurrency = max(1, runtime.NumCPU()/mostThreads(p.Config))
	}
	if p.MoveTime == 0 {
		even := p.Budget / plannedMoves * time.Duration(p.Concurrency)
		p.MoveTime = max(quickestMove, min(even.Round(time.Millisecond), slowestMove))
	}
}

// mostThreads is the greatest number of threads that the file gives a member.
func mostThreads(cfg config.Config) int {
	most := 1
	for _, member := range cfg.Engines {
		for _, option := range member.Options {
			if threads, err := strconv.Atoi(option.Value); err == nil && strings.EqualFold(option.Name, "Threads") {
				most = max(most, threads)
			}
		}
	}
	return most
}
