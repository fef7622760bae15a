package match

import (
	"context"
	"fmt"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/proxy"
)

// gamesPerStart is how many games a player plays before it is started afresh,
// since some engines leak on every search.
const gamesPerStart = 10

// seat keeps one side's player running for one game after another.
type seat struct {
	side   *Side
	player *member.Engine
	games  int
}

// prepare gets a player ready for a new game. A used one that fails is replaced.
func (s *seat) prepare(ctx context.Context) (err error) {
	if s.player == nil || s.games == gamesPerStart || s.player.NewGame(ctx) != nil {
		s.vacate()
		if s.player, err = s.side.start(ctx); err != nil {
			return s.side.blameLink(fmt.Errorf("starting %s: %w", s.side.Name, err))
		}
	}
	s.games++
	return nil
}

// checkLink fails if the link to a remote member was cut in silence during the last game. A
// committee plays on without a member that is late, and may lose before it finds the member gone.
func (s *seat) checkLink(ctx context.Context) error {
	if len(s.side.remoteMembers) == 0 {
		return nil
	}
	if fault := s.side.blameLink(s.player.NewGame(ctx)); isDroppedLink(fault) {
		return fault
	}
	return nil
}

// choose replaces the user's options, from the next game on. The side must be the seat's own.
func (s *seat) choose(options member.Settings) {
	s.side.options.Chosen = options
	if s.player != nil {
		s.player.Configure(s.side.options)
	}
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
	committee, ok := s.player.Process().(interface{ CPU() []proxy.MemberCPU })
	if !ok {
		before := s.player.CPU()
		return func(usage *results.Usage) { usage.CPU = max(0, s.player.CPU()-before) }
	}
	before := committee.CPU()
	return func(usage *results.Usage) {
		for i, after := range committee.CPU() {
			used := max(0, after.CPU-before[i].CPU)
			usage.Member(after.Name).CPU = used
			usage.CPU += used
		}
	}
}
