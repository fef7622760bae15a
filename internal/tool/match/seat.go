package match

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// gamesPerStart is how many games a player plays before it is started afresh,
	// since some engines leak on every search.
	gamesPerStart = 10
	// readyTimeout is how long a player has to start, load and get ready for a game.
	readyTimeout = 2 * time.Minute
)

// Player is a running side. Beyond the contract, its Close must end a call that hangs.
type Player interface {
	engine.Engine
	// CPU is the processor time that it has used so far.
	CPU() time.Duration
}

// Committee is a Player with members. It holds them to depth and node limits by itself.
type Committee interface {
	Player
	// MemberCPU is the processor time that each member has used so far, by name.
	MemberCPU() map[string]time.Duration
}

// Starter starts a side and sets its options. It is called from many goroutines.
type Starter func(ctx context.Context) (Player, error)

// seat keeps one side's player running for one game after another.
type seat struct {
	side   results.Side
	start  Starter
	player Player
	games  int
}

// prepare gets a player ready for a new game. A used one that fails is replaced.
func (s *seat) prepare(ctx context.Context) error {
	if s.player != nil && s.games < gamesPerStart && s.newGame(ctx) == nil {
		return nil
	}
	s.vacate()
	if err := s.newGame(ctx); err != nil {
		return fmt.Errorf("starting %s: %w", s.side.Name, err)
	}
	return nil
}

func (s *seat) newGame(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	if s.player == nil {
		player, err := s.start(ctx)
		if err != nil {
			return err
		}
		s.player = player
	}
	s.games++
	player := s.player
	defer context.AfterFunc(ctx, func() { _ = player.Close() })()
	if err := player.NewGame(ctx); err != nil {
		return err
	}
	return player.Ready(ctx)
}

// vacate ends the player, if there is one. How it takes that no longer matters.
func (s *seat) vacate() {
	if s.player != nil {
		_ = s.player.Close()
	}
	s.player, s.games = nil, 0
}

// meter reads the player's CPU time, and returns a function that charges what it has used since.
// A whole game is metered at once, as systems count CPU time in ticks longer than a quick move.
func (s *seat) meter() (charge func(*results.Usage)) {
	committee, ok := s.player.(Committee)
	if !ok {
		before := s.player.CPU()
		return func(usage *results.Usage) { usage.CPU = max(0, s.player.CPU()-before) }
	}
	before := committee.MemberCPU()
	return func(usage *results.Usage) {
		after := committee.MemberCPU()
		for _, name := range slices.Sorted(maps.Keys(after)) {
			used := max(0, after[name]-before[name])
			usage.Member(name).CPU = used
			usage.CPU += used
		}
	}
}
