package match

import (
	"context"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

// handshakeLimit is how long a side that is one engine may take to answer "uci".
const handshakeLimit = 2 * time.Minute

// Side is a player's entry in the conditions, and the way to start it.
// Every side is strict: it fails where a GUI would be warned, since a match would measure the wrong thing.
type Side struct {
	results.Side
	// identity is what it declared when it was entered.
	identity engine.Identity
	// cfg is its committee, or has it as the only member.
	cfg      config.Config
	spec     member.Spec
	options  member.Options
	programs []program
	// files are those that it reads or writes, beside its programs.
	files []string
	// threads is the least number of threads on which it searches.
	threads int
	// remoteMembers names the members that it reaches through ssh.
	remoteMembers []string
}

// Executables lists the programs that the side runs.
func (s *Side) Executables() (paths []string) {
	for _, executable := range s.programs {
		paths = append(paths, executable.path)
	}
	return paths
}

// Try starts the side once, to see it take its options and get ready.
// Even with an error it returns what the side declared, unless it did not get so far.
func (s *Side) Try(ctx context.Context) (*engine.Identity, error) {
	player := member.Start(s.spec, s.options)
	defer player.Close()
	err := player.AwaitReady(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if identity, known := player.Identity(); known {
		return &identity, err
	}
	return nil, err
}

// start returns a player that has its options, and is ready for a game.
func (s *Side) start(ctx context.Context) (*member.Engine, error) {
	for _, executable := range s.programs {
		if err := executable.checkUnchanged(); err != nil {
			return nil, err
		}
	}
	return member.Open(ctx, s.spec, s.options)
}
