package uci

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/quorum/quorum/plugins/engine"
)

// meaning is what a line says, in types that can be compared.
func meaning(line string) (said any, err error) {
	switch word, args := Cut(line); word {
	case "position":
		return ParsePosition(args)
	case "go":
		return ParseGo(args)
	case "setoption":
		name, value, err := ParseSetOption(args)
		return [...]string{name, value}, err
	case "option":
		return ParseOption(args)
	case "info":
		return ParseInfo(args), nil
	case "bestmove":
		return ParseBestMove(args), nil
	default:
		return nil, nil
	}
}

// FuzzMeaning holds that a line says the same after Quorum has passed it on, and that an option takes its own default.
func FuzzMeaning(f *testing.F) {
	for _, c := range rewrites {
		f.Add(c.line)
	}
	f.Add("bestmove (none) ponder e7e5")
	f.Fuzz(func(t *testing.T, line string) {
		// Quorum writes control characters as spaces, which FuzzLines holds.
		line = string(appendText(nil, line))
		said, err := meaning(line)
		if err != nil {
			return
		}
		if option, ok := said.(engine.Option); ok {
			if _, err := option.Normalize(option.Default); err != nil {
				t.Fatalf("%q: %v", line, err)
			}
		}
		written, _ := rewrite(line)
		if _, ok := said.(engine.Info); ok { // its text is on a line of its own, and nothing is no line
			written = "info" + strings.TrimPrefix(strings.Replace(written, "\ninfo", "", 1), "info")
		}
		again, err := meaning(written)
		if diff := cmp.Diff(said, again, cmpopts.EquateEmpty()); diff != "" || err != nil {
			t.Fatalf("%q became %q, %v:\n%s", line, written, err, diff)
		}
	})
}
