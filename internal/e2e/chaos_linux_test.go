package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

var chaosGames = flag.Int("chaos-games", 0, "play the long chaos run, with this many games, and fail on a loss on time")

const (
	shortChaosGames = 4

	chaosBase      = time.Second
	chaosIncrement = 10 * time.Millisecond
	chaosTables    = 3   // games at once: members mostly sleep, but floods and restarts need a core
	chaosPlies     = 160 // after which a game is called off
	chaosOdds      = 12  // one move in so many has a fault
)

// chaosTally counts over all tables.
type chaosTally struct {
	moves, faults, fallbacks, flagged atomic.Int64
}

// TestChaos plays games against a random mover while members are killed, frozen and made to
// flood. The short run leaves the clock unjudged, since a busy machine can stall anyone.
func TestChaos(t *testing.T) {
	games := max(*chaosGames, shortChaosGames)
	atOnce := min(chaosTables, games/2)
	var tally chaosTally
	var tables sync.WaitGroup
	for table := range atOnce {
		// Not t.Parallel, which would run only as many as there are cores.
		tables.Go(func() {
			t.Run(fmt.Sprint(table), func(t *testing.T) {
				c := newChaos(t, uint64(table), &tally)
				for game := table; game < games; game += atOnce {
					c.play((table+game/atOnce)%2 == 0)
				}
				c.send("quit")
				c.wantExit(0)
				c.wantNothingLeft()
			})
		})
	}
	tables.Wait()
	t.Logf("%d games, %d moves, %d faults caused, %d moves by the fallback, %d losses on time",
		games, tally.moves.Load(), tally.faults.Load(), tally.fallbacks.Load(), tally.flagged.Load())
	if tally.faults.Load() == 0 || *chaosGames > 0 && tally.flagged.Load() > 0 {
		t.Fail()
	}
}

type chaos struct {
	*gui
	random  *rand.Rand
	tally   *chaosTally
	trigger string // the file that makes a puppet flood
}

func newChaos(t *testing.T, seed uint64, tally *chaosTally) *chaos {
	t.Helper()
	trigger := filepath.Join(t.TempDir(), "flood")
	config := member("binary", puppet, "-flood-on="+trigger) + plugin("plugin", puppet, "-flood-on="+trigger) +
		plugin("native", "lmr") + "limit = {nodes = 1000}"
	return &chaos{gui: committee(t, config), random: rand.New(rand.NewPCG(seed, seed)), tally: tally, trigger: trigger}
}

func (c *chaos) play(white bool) {
	c.wantNoMove(c.ask("ucinewgame\nisready", "readyok"))
	game, left := newReferee(c), chaosBase
	for ply := 0; ply < chaosPlies && !game.over(); ply++ {
		if ply%2 == 0 != white {
			legal := game.position.ValidMoves()
			game.play(legal[c.random.IntN(len(legal))].String())
			continue
		}
		if c.random.IntN(chaosOdds) == 0 {
			c.strike()
		}
		start := time.Now()
		move, shown := c.search(game.command(), fmt.Sprintf("wtime %d btime %[1]d winc %d binc %[2]d", left.Milliseconds(), chaosIncrement.Milliseconds()))
		if left -= time.Since(start); left < 0 {
			c.tally.flagged.Add(1)
			c.Logf("lost on time by %v:\n%s", -left, shown)
			return
		}
		left += chaosIncrement
		game.play(move)
		c.tally.moves.Add(1)
		if strings.Contains(shown, "built-in engine plays") {
			c.tally.fallbacks.Add(1)
		}
		// A second answer to this search would pass for the next, so look for one in between.
		c.wantNoMove(c.ask("uci", "uciok"))
	}
}

// strike makes a fault happen at some moment of the coming search.
func (c *chaos) strike() {
	c.tally.faults.Add(1)
	kind, pids := c.random.IntN(3), c.descendants()
	delay, pick := time.Duration(c.random.Int64N(int64(chaosIncrement))), c.random.Int()
	if kind == 0 || len(pids) == 0 {
		check(c, os.WriteFile(c.trigger, nil, 0o600))
		return
	}
	// The handle outlasts the process, so the signal cannot reach another that takes its number.
	victim, err := os.FindProcess(pids[pick%len(pids)])
	check(c, err)
	time.AfterFunc(delay, func() { _ = victim.Signal([]syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP}[kind-1]) })
}

func (c *chaos) wantNoMove(shown string) {
	c.Helper()
	if strings.Contains(shown, "bestmove") {
		c.Fatalf("a move that nobody asked for:\n%s", shown)
	}
}
