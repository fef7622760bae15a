package host_test

import (
	"context"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/host"
)

func TestAFailedStartSaysWhatToChange(t *testing.T) {
	puppet := testenv.Build(t, "internal/testenv/puppet")
	for name, c := range map[string]struct {
		start starter
		args  []string
		want  string
	}{
		"a newer plugin":             {startPlugin, []string{"-protocol=2"}, "speaks plugin protocol 2, and this Quorum speaks 1: upgrade Quorum"},
		"an older plugin":            {startPlugin, []string{"-protocol=0"}, "speaks plugin protocol 0, and this Quorum speaks 1: rebuild the plugin"},
		"a UCI engine as a plugin":   {startPlugin, []string{"-move=e2e4"}, "is a UCI engine, not a plugin: list it under the key command"},
		"a go-plugin as UCI":         {host.StartUCI, []string{"-protocol=1"}, "if it is a plugin, list it under the key plugin"},
		"a bare handshake as UCI":    {host.StartUCI, []string{"-banner=1|1|unix|socket|grpc", "-move=e2e4"}, "is a plugin, not a UCI engine: list it under the key plugin"},
		"a plugin that is not gRPC":  {startPlugin, []string{"-banner=1|1|unix|socket|netrpc", "-move=e2e4"}, `cannot be reached after its handshake: unsupported plugin protocol "netrpc"`},
		"a handshake without an end": {startPlugin, []string{"-banner=1|1|unix|" + strings.Repeat("x", 20<<10), "-move=e2e4"}, "is a UCI engine"},
		"a plugin that leaves":       {startPlugin, []string{"-no-such-flag"}, "exited (exit status 2)"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := c.start(t.Context(), host.Command{Path: puppet, Args: c.args})
			wantError(t, err, c.want)
		})
	}

	t.Run("a banner is no fault", func(t *testing.T) {
		if name := starter(startPlugin).must(t, puppet, "-banner=Puppet 1|2").Identity().Name; name != "Puppet" {
			t.Errorf("got the name %q", name)
		}
	})
	t.Run("a silent program", func(t *testing.T) {
		stopped, stop := context.WithCancel(t.Context())
		stop()
		_, err := startPlugin(stopped, host.Command{Path: testenv.Program(t, "sleep"), Args: []string{"60"}})
		wantError(t, err, "answered neither as a plugin nor as a UCI engine")
	})
}

// Stockfish prints a banner as it starts. Ethereal says nothing until it is asked.
func TestRealEnginesAreNoPlugins(t *testing.T) {
	for _, name := range []string{"stockfish", "ethereal-chess"} {
		_, err := startPlugin(t.Context(), host.Command{Path: testenv.Program(t, name)})
		wantError(t, err, "list it under the key command")
	}
}
