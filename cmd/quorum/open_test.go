//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func TestOpen(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", `engine = [{ name = "first", plugin = "lmr", options = { Hash = 1 } }]`)
	f.write("a.pgn", `[White "Ann"] [Black "Bo"] 1. f3 e5 2. g4 Qh4# 0-1`)
	f.run("open a.pgn", exitUsage, "give a FILE to keep it all in")
	f.run("open a.tree missing.pgn", exitFailure, "missing.pgn")
	if f.read("a.tree") != nil {
		t.Error("a run that was refused has made its file")
	}

	f.listen("open a.tree a.pgn --player bo --player other --depth 2 --no-browser").end(os.Kill)
	app := f.listen("open a.tree --depth 2 --no-browser")
	response, err := http.Post(app.address+"list", "", strings.NewReader("{}"))
	f.must(err)
	defer response.Body.Close()
	list, err := io.ReadAll(response.Body)
	f.must(err)
	f.wantAll(string(list), `"player":"bo; other"`, `"side":"Black"`)
	if _, status := app.end(os.Interrupt); status != 0 {
		t.Errorf("Ctrl-C gave status %d", status)
	}
}
