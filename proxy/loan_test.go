package proxy

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

func TestLend(t *testing.T) {
	const (
		text = `engine = [{name = "broken", command = "x"}, {name = "a", command = "x", options = {Contempt = 1}}, {name = "b", command = "x"}]`
		file = "Analysis File=my.tree;"
	)
	roles := map[string]role{
		"broken": {failedStarts: 1000},
		"a":      {options: []string{"Contempt type spin default 0 min 0 max 9", "Skill Level type spin default 20 min 0 max 20"}},
		"b":      {options: []string{"UCI_Chess960 type check default false", "UCI_Variant type combo default chess var chess var atomic"}},
	}
	for _, c := range []struct{ options, fen, limits, want string }{
		{file, "", "infinite", "my.tree [] 20 moves, a of a[{Contempt 1}] b[]"},
		{file + "Master=b;a.Contempt=5;SyzygyPath=/tb", "", "infinite searchmoves e2e4 e2e5", "my.tree [/tb] 1 moves, b of a[{Contempt 5}] b[]"},
		{file, "4k3/8/8/8/8/8/8/1R4K1 w B - 0 1", "infinite", "my.tree [] 18 moves, b of b[]"},
		{"", "", "infinite", ""},
		{file, "", "wtime 1000 btime 1000", ""},
		{file, "", "ponder infinite", ""},
		{file, "8/8/8/8/8/8/8/8 w - - 0 1", "infinite", ""},
		{file, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "infinite", ""},
		{file, "7k/5Q2/6K1/8/8/8/8/8 w - - 0 1", "infinite", ""},
		{file, "7k/8/8/8/8/8/8/KR6 w - - 100 90", "infinite", ""},
		{file + "Skill Level=3", "", "infinite", ""},
		{file + "UCI_Variant=atomic", "", "infinite", ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			committee, _ := Open("", Environment{DefaultConfig: []byte(text), start: func(ctx context.Context, spec config.Engine) (host.Member, error) {
				return (&actor{role: roles[spec.Name]}).start(ctx)
			}})
			defer committee.Close()
			for _, option := range strings.FieldsFunc(c.options, func(r rune) bool { return r == ';' }) {
				name, value, _ := strings.Cut(option, "=")
				if err := committee.SetOption(t.Context(), name, value); err != nil {
					t.Fatal(err)
				}
			}
			synctest.Wait()
			limits, _ := uci.ParseGo(c.limits)
			got := ""
			if loan, lent := committee.Lend(engine.Request{Position: engine.Position{FEN: c.fen}, Limits: limits}); lent {
				got = fmt.Sprintf("%s %v %d moves, %s of", loan.Config.AnalysisFile, loan.Config.Syzygy, len(loan.Moves), loan.Config.Master)
				for _, entry := range loan.Config.Engines {
					got += fmt.Sprint(" ", entry.Name, entry.Options)
				}
			}
			if got != c.want {
				t.Errorf("%+v: got %q", c, got)
			}
		})
	}
}
