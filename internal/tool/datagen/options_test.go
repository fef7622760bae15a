package datagen

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quorum/quorum/plugins/engine"
)

func TestOptions(t *testing.T) {
	identity := func() engine.Identity {
		return engine.Identity{Options: []engine.Option{
			{Name: "Hash", Type: engine.Spin}, {Name: "Threads", Type: engine.Spin}, {Name: "Back End", Type: engine.String},
		}}
	}
	for text, want := range map[string]string{
		`Hash=1,Threads=2`:                `[{"Hash" "1"} {"Threads" "2"}]`,
		`Hash=1, Threds=2`:                `[{"Hash" "1"} {"Threds" "2"}]`,
		`Hash=1;hash=2`:                   `[{"Hash" "2"}]`,
		`Back End=`:                       `[{"Back End" ""}]`,
		`Back End=a, b,,c,`:               `[{"Back End" "a, b,,c,"}]`,
		`Back End=a,b,hash=1`:             `[{"Back End" "a,b"} {"hash" "1"}]`,
		`Back End=say "a,b"`:              `[{"Back End" "say \"a,b\""}]`,
		`Back End=kind=cuda,gpu=0,Hash=1`: `[{"Back End" "kind=cuda,gpu=0"} {"Hash" "1"}], with a message`,
		`"Back End=a,Threads=2",Hash=1`:   `[{"Back End" "a,Threads=2"} {"Hash" "1"}]`,
		`Hash`:                            `--option takes NAME=VALUE, not "Hash"`,
		`=1`:                              `--option takes NAME=VALUE, not "=1"`,
		``:                                `--option takes NAME=VALUE, not ""`,
	} {
		said := ""
		settings, err := parseOptions(strings.Split(text, ";"), identity, func(string) { said = ", with a message" })
		got := fmt.Sprintf("%q%s", settings, said)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
