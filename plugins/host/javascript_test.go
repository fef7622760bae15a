//go:build unix

package host_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/enginetest"
	"github.com/quorum/quorum/plugins/host"
)

// The documented wire is enough for a plugin that shares no code with Quorum.
func TestAPluginInJavaScript(t *testing.T) {
	node, dir := testenv.Program(t, "node"), filepath.Join("testdata", "javascript")
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil {
		testenv.Missing(t, "the plugin's libraries are not installed: run npm ci in plugins/host/"+dir)
	}
	script, err := filepath.Abs(filepath.Join(dir, "plugin.js"))
	check(t, err)
	proto, err := filepath.Abs("../internal/wire/quorum_engine.proto")
	check(t, err)
	open := func(t *testing.T) engine.Engine { return starter(startPlugin).must(t, node, script, proto) }

	enginetest.Run(t, open)

	member := open(t)
	check(t, member.SetOption(t.Context(), "contempt", "-42"))
	var score engine.Score
	result, err := member.Search(t.Context(), engine.Request{
		Position: onlyMove,
		Limits:   engine.Limits{MoveTime: new(time.Millisecond)},
		OnInfo:   func(info engine.Info) { score = *info.Score },
	})
	if err != nil || result.Move != "h8g8" || score.Value != -42 {
		t.Errorf("got %+v, %v and the score %v", result, err, score)
	}
	_, err = member.Search(t.Context(), engine.Request{Position: engine.Position{FEN: "nonsense"}})
	wantError(t, err, "Invalid FEN")

	_, err = host.StartUCI(t.Context(), host.Command{Path: node, Args: []string{script, proto}})
	wantError(t, err, "list it under the key plugin, not command")
}
