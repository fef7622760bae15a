package e2e

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// pythonWithChess returns an interpreter that has python-chess: that of .ci/install, or the system's.
func pythonWithChess(t *testing.T) string {
	t.Helper()
	cache, _ := os.UserCacheDir() // Without one, only the system's is found.
	for _, python := range []string{filepath.Join(cache, "quorum-ci/python-chess/bin/python3"), "python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import chess").Run() == nil {
			return python
		}
	}
	testenv.Missing(t, "python-chess is not installed: run .ci/install, or pip install chess")
	return ""
}

func TestWholeGamesAsLichessBotPlaysThem(t *testing.T) {
	config := writeFile(t, "engines.toml", "strict = true"+
		member("stockfish", testenv.Program(t, "stockfish"))+
		member("fairy", testenv.Program(t, "fairy-stockfish")))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	games := json.NewDecoder(strings.NewReader(succeed(t,
		exec.CommandContext(ctx, pythonWithChess(t), "testdata/bot.py", quorum, "--config", config))))

	var session strings.Builder
	for _, want := range []struct {
		name string
		says []string
	}{
		{"chess", []string{"Ponder value true", "UCI_LimitStrength value true", "stockfish decides alone, at UCI_Elo 2000"}},
		{"crazyhouse", []string{"UCI_Variant value crazyhouse", "Skill Level value 10", "crazyhouse is played by fairy"}},
		{"chess960", []string{"UCI_Variant value chess", "UCI_Chess960 value true", "Skill Level value 20"}},
	} {
		var game struct {
			Name, Result      string
			Scored            int
			Lines, Complaints []string
		}
		check(t, games.Decode(&game))
		shown := strings.Join(game.Lines, "\n")
		if game.Name != want.name || game.Result == "*" || game.Scored == 0 || len(game.Complaints) > 0 {
			t.Errorf("%s: the game %s ended %s with %d scores, and python-chess complained of %q",
				want.name, game.Name, game.Result, game.Scored, game.Complaints)
		}
		contains(t, shown, want.says...)
		session.WriteString(shown)
	}
	contains(t, session.String(), "<< go ponder wtime", "<< ponderhit", "<< stop")
}
