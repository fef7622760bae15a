package report

import (
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/browsertest"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

func TestPageInBrowsers(t *testing.T) {
	var gauntlet []*results.Match
	for _, rival := range []string{"<b>one</b>", strings.Repeat("long", 30), "three", "four", "five"} {
		gauntlet = append(gauntlet, played("duo", rival, stats.Pairs{1, 2, 3, 3, 1}))
	}
	browsertest.Run(t, "page.test.js", map[string][]byte{
		"match.html":    []byte(render(t, HTML, full())),
		"gauntlet.html": []byte(render(t, HTML, gauntlet...)),
	})
}
