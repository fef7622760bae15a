package page_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/browsertest"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// committee is "stern" and "kind". Only the first minds 1. f3. After 1. h4 h5 the analysis is interrupted.
func committee(interrupt func()) session.Members {
	members := toy.Members(&toy.Engine{Name: "stern", Says: map[string]string{
		"": "e4 e5 Nf3 20", "e4": "e5 -20", "d4": "d5 -20", "f3": "e5 Nc3 80", "f3 d5": "Nc3 -30", "f3 e5": "Nc3 d5 -80", "f3 e5 Nc3": "d5 80", "f3 e5 g4": "Qh4# #1",
	}, OnSearch: func(at *board.Position, _ engine.Request) error {
		if at.Key() == toy.Path("", "h4 h5").Board().Key() {
			interrupt()
		}
		return nil
	}}, &toy.Engine{Name: "kind", Says: map[string]string{
		"": "d4 d5 c4 dxc4 20", "e4": "e5 -20", "d4": "d5 -20", "f3": "d5 -10", "f3 e5": "Nc3 10", "f3 e5 Nc3": "d5 -10", "f3 e5 g4": "Qh4# #1",
	}})
	members.Config.Policy = voters.Cross
	return members
}

// pageOf analyses the text of a file.
func pageOf(t *testing.T, input string) []byte {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	members := committee(interrupt)
	job := analyse.Job{
		Files: []string{"-"}, Stdin: strings.NewReader(input), Stdout: io.Discard, Stderr: io.Discard, HTML: filepath.Join(t.TempDir(), "a.html"),
		Limits: results.Limits{Nodes: 250}, Start: members.Start, LoadConfig: func() (config.Config, error) { return members.Config, nil },
	}
	if err := job.Run(ctx); ctx.Err() == nil {
		toy.Must(t, err)
	}
	return []byte(toy.Read(t, job.HTML))
}

const foolsMate = `[White "</script><img src=x onerror='document.body.remove()'>"] [Black "B"]
{A short one.} 1. f3 {<b>bold</b> <!-- & </script>} e5 2. g4 Qh4# 0-1

`

func TestPageInBrowsers(t *testing.T) {
	log, err := os.ReadFile("testdata/votes.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	const long = "1. Nf3 Nf6 2. Nc3 Nc6 3. a3 a6 4. b3 b6 5. d3 d6 6. e3 e6 7. g3 g6 8. h3 h6 9. a4 a5 10. b4 b5 11. d4 d5 *\n\n"
	var rounds string
	for round := range 99 {
		rounds += fmt.Sprintf(`[Round "%d"] %s`, round, long)
	}
	many := pageOf(t, rounds+"1. e5 *\n\n1. h4 h5 2. g4 *\n")
	if !bytes.Contains(many, []byte(`>{"positions"`)) || !bytes.Contains(many, []byte(`>"H4sI`)) {
		t.Error("the page of many games should have both plain and compressed ones")
	}
	browsertest.Run(t, "page.test.js", map[string][]byte{
		"game.html":  pageOf(t, foolsMate),
		"tree.html":  treePage(t),
		"half.html":  halfPage(t),
		"many.html":  many,
		"votes.html": pageOf(t, string(log)),
		"suite.html": pageOf(t, `rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm d4; id "first";`+"\n"),
	})
}
