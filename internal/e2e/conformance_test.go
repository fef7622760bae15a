package e2e

import (
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/enginetest"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/plugins/lmr"
	"github.com/quorum/quorum/proxy"
	"github.com/quorum/quorum/voters"
)

type opener = func(*testing.T) engine.Engine

func asBinary(path string, args ...string) opener {
	return func(t *testing.T) engine.Engine {
		member, err := host.StartUCI(t.Context(), host.Command{Path: path, Args: args})
		check(t, err)
		return member
	}
}

func asPlugin(path string, args ...string) opener {
	return func(t *testing.T) engine.Engine {
		member, err := host.StartPlugin(t.Context(), host.Command{Path: path, Args: args}, "")
		check(t, err)
		return member
	}
}

// asCommittee has no fallback, so every move is one that a member gave.
func asCommittee(text string) opener {
	return func(t *testing.T) engine.Engine {
		cfg, err := config.Parse([]byte(text), "")
		check(t, err)
		return proxy.New(cfg, proxy.Environment{})
	}
}

func TestOurEnginesKeepTheContract(t *testing.T) {
	trio := plugin("native", quorum, "plugin") + member("binary", puppet) + plugin("plugin", puppet)
	openers := map[string]opener{
		"native":             func(*testing.T) engine.Engine { return lmr.New() },
		"native plugin":      asPlugin(quorum, "plugin"),
		"native binary":      asBinary(quorum, "lmr"),
		"committee binary":   asBinary(quorum),
		"committee of one":   asCommittee(plugin("native", quorum, "plugin")),
		"committee in turns": asCommittee("parallel = 1" + trio),
	}
	for _, policy := range voters.Names() {
		openers["committee by "+string(policy)] = asCommittee("policy = '" + string(policy) + "'" + trio)
	}
	for name, open := range openers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			enginetest.Run(t, open)
		})
	}
}

func TestWrappedStockfishKeepsTheContract(t *testing.T) {
	enginetest.Run(t, asBinary(testenv.Program(t, "stockfish")))
}

// Alone, Toga ignores nodes and searchmoves, and Ethereal hangs on a stop that comes too soon.
func TestACommitteeOfAwkwardEnginesKeepsTheContract(t *testing.T) {
	enginetest.Run(t, asCommittee(member("ethereal", testenv.Program(t, "ethereal-chess"))+member("toga", testenv.Program(t, "toga2"))))
}
