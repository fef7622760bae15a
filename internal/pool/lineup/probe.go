package lineup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// The fixed search goes to probeDepth. An engine that needs longer than probeLimit for a position is known by its
	// name alone. A worker gets slowest times as long.
	probeDepth = 9
	probeLimit = time.Second
	slowest    = 20

	// speedTime is the length of the search that measures speed.
	speedTime = 500 * time.Millisecond
)

// probePositions are a middlegame and an ending.
var probePositions = []string{
	"r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2NBPN2/PP3PPP/R1BQ1RK1 w - - 0 8",
	"8/5pk1/1r4p1/p6p/P1R4P/6P1/5PK1/8 w - - 0 40",
}

// Identity is what makes two machines' engines the same one.
type Identity struct {
	// Name is its "id name".
	Name string
	// Nodes counts those of a short fixed search. It is zero if the engine does not repeat itself,
	// and Files then stands for the names of the files that its options give it.
	Nodes int64
	Files string
}

// program is a member that can be started.
type program struct {
	cfg   config.Config
	entry config.Engine
	start roster.Starter
}

// probed is what a program has shown of itself.
type probed struct {
	declared engine.Identity
	// nodes is zero unless the fixed search came to its end.
	nodes int64
}

func (p program) digest() (string, error) {
	path, err := p.cfg.Executable(p.entry)
	if err != nil {
		return "", err
	}
	return digest(path)
}

// open starts the program on one thread, as on several no engine repeats itself.
func (p program) open(ctx context.Context) (*member.Engine, error) {
	p.cfg.Strict = false
	p.entry.Options = slices.DeleteFunc(slices.Clone(p.entry.Options), func(o config.Option) bool { return logFile.MatchString(o.Name) })
	spec := roster.Spec(p.cfg, p.entry, p.start, nil)
	spec.Options = spec.Options.Without(member.Threads)
	return member.Open(ctx, spec, member.Options{Offered: member.Settings{{Name: member.Threads, Value: "1"}}})
}

// probe starts the program afresh, and has it make the fixed search within a limit for each position, unless that is zero.
func (p program) probe(ctx context.Context, limit time.Duration) (probed, error) {
	player, err := p.open(ctx)
	if err != nil {
		return probed{}, err
	}
	defer player.Close()
	found := probed{declared: player.Identity()}
	if limit == 0 || p.entry.Role == config.Human || p.cfg.Rules == config.Unchecked {
		return found, nil
	}
	for _, fen := range probePositions {
		request := engine.Request{Position: engine.Position{FEN: fen}, Limits: engine.Limits{Depth: new(probeDepth)}}
		end := player.Think(ctx, request, member.Patience{StopAfter: limit})
		if end.Fault != nil || !end.Stopped.IsZero() {
			return probed{declared: found.declared}, ctx.Err()
		}
		found.nodes += end.Lines.Nodes
	}
	return found, nil
}

// Speed returns the nodes a second of a config's master, while so many copies of it search at once.
// It is zero if the engine reports no nodes.
func Speed(ctx context.Context, cfg config.Config, start roster.Starter, copies int) (float64, error) {
	master := cfg.Engines[slices.IndexFunc(cfg.Engines, func(e config.Engine) bool { return e.Name == cfg.Master })]
	players := make([]*member.Engine, copies)
	for i := range players {
		var err error
		if players[i], err = (program{cfg, master, start}).open(ctx); err != nil {
			return 0, fmt.Errorf("%s %w", master.Name, err)
		}
		defer players[i].Close()
	}
	speeds := make([]float64, copies)
	var searches errgroup.Group
	for i, player := range players {
		searches.Go(func() (err error) {
			speeds[i], err = speed(ctx, player)
			return err
		})
	}
	if err := searches.Wait(); err != nil {
		return 0, fmt.Errorf("%s %w", master.Name, err)
	}
	slices.Sort(speeds)
	return speeds[copies/2], nil
}

// speed goes by the time of the last count of nodes, since some engines give none when they stop.
func speed(ctx context.Context, player *member.Engine) (speed float64, err error) {
	request := engine.Request{Position: engine.Position{FEN: probePositions[0]}, Limits: engine.Limits{MoveTime: new(speedTime)}}
	began := time.Now()
	request.OnInfo = func(info engine.Info) {
		if info.Nodes > 0 {
			speed = float64(info.Nodes) / max(time.Since(began), time.Millisecond).Seconds()
		}
	}
	end := player.Think(ctx, request, member.Patience{StopAfter: 2 * speedTime})
	return speed, cmp.Or(ctx.Err(), end.Fault)
}
