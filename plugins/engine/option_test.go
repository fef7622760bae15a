package engine_test

import (
	"testing"

	"github.com/quorum/quorum/plugins/engine"
)

func TestNormalize(t *testing.T) {
	identity := engine.Identity{Options: []engine.Option{
		{Name: "Ponder", Type: engine.Check},
		{Name: "Hash", Type: engine.Spin, Min: 1, Max: 9},
		{Name: "Style", Type: engine.Combo, Choices: []string{"Solid", "Risky"}},
		{Name: "Clear", Type: engine.Button},
		{Name: "Path", Type: engine.String},
	}}
	for _, c := range []struct{ name, value, want string }{
		{"ponder", "TRUE", "true"},
		{"Ponder", "1", `option Ponder takes one of true, false, not "1"`},
		{"HASH", "+09", "9"},
		{"Hash", "10", `option Hash takes a whole number from 1 to 9, not "10"`},
		{"Style", "risky", "Risky"},
		{"Clear", "now", ""},
		{"Path", "a  b\xc9", "a  b\xc9"},
		{"Path", "a\nquit", "option Path cannot hold a line break"},
	} {
		option, _ := identity.Option(c.name)
		got, err := option.Normalize(c.value)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s=%q: got %q, want %q", c.name, c.value, got, c.want)
		}
	}
}
