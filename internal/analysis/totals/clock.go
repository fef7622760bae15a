package totals

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/chess/pgn"
)

// clockSpan is the time left from some least up to the span before.
type clockSpan struct {
	least time.Duration
	name  string
}

var clockSpans = [...]clockSpan{
	{10 * time.Minute, "10 min or more"},
	{3 * time.Minute, "3 to 10 min"},
	{time.Minute, "1 to 3 min"},
	{30 * time.Second, "30 to 60 s"},
	{10 * time.Second, "10 to 30 s"},
	{0, "under 10 s"},
}

var clockSyntax = regexp.MustCompile(`\[%clk\s+(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)\s*\]`)

// clockSpanAt returns the span of the time that a move's player had for it: what the clock read after
// that player's move before or, failing that, after this one.
func clockSpanAt(record *pgn.Game, ply int) (span int, timed bool) {
	for _, at := range []int{ply - 2, ply} {
		if at < 0 {
			continue
		}
		if reading := clockSyntax.FindStringSubmatch(strings.Join(record.Moves[at].Comments, " ")); reading != nil {
			left, err := time.ParseDuration("0" + reading[1] + "h" + reading[2] + "m" + reading[3] + "s")
			return slices.IndexFunc(clockSpans[:], func(s clockSpan) bool { return left >= s.least }), err == nil
		}
	}
	return 0, false
}
