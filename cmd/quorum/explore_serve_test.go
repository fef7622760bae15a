//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/web/page"
)

// servedBoard is a run of explore --serve.
type servedBoard struct {
	userFolder
	address string
	// end sends it a signal, and returns the rest of its output and its exit status.
	end func(os.Signal) (string, int)
}

func (f userFolder) serve(line string) servedBoard { return f.listen(line + " --serve") }

// listen starts a command that prints its address.
func (f userFolder) listen(line string) servedBoard {
	cmd := f.command(line)
	pipe, err := cmd.StdoutPipe()
	f.must(err)
	f.must(cmd.Start())
	stdout := bufio.NewReader(pipe)
	address, err := stdout.ReadString('\n')
	f.must(err)
	return servedBoard{f, strings.TrimSpace(address), func(signal os.Signal) (string, int) {
		f.must(cmd.Process.Signal(signal))
		rest, _ := io.ReadAll(stdout)
		_ = cmd.Wait() // The status tells.
		return string(rest), cmd.ProcessState.ExitCode()
	}}
}

func (b servedBoard) read(response *http.Response, err error) (view page.View) {
	b.must(err)
	defer response.Body.Close()
	b.must(json.NewDecoder(response.Body).Decode(&view))
	return view
}

func (b servedBoard) view() page.View { return b.read(http.Get(b.address + "view")) }

func (b servedBoard) tell(order, details string) page.View {
	return b.read(http.Post(b.address+order, "application/json", strings.NewReader(details)))
}

func (b servedBoard) wantPly(ply int) {
	b.Helper()
	if view := b.view(); view.Ply != ply {
		b.Errorf("the board is at ply %d of %v, want %d", view.Ply, view.Steps, ply)
	}
}

func TestExploreAtTheBoard(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", `threads = 1
engine = [
	{ name = "first", plugin = "lmr", limit = { depth = 3 }, options = { Hash = 1 } },
	{ name = "last", plugin = "lmr", limit = { depth = 1 }, options = { Hash = 1 } },
]`)
	f.run("explore a.tree --port 8000", exitUsage, "--port needs --serve")

	board := f.serve("explore a.tree --moves e4")
	board.wantPly(1)
	address, err := url.Parse(board.address)
	f.must(err)
	f.run("explore a.tree --serve", exitFailure, "another run is writing")
	f.run("explore b.tree --serve --port "+address.Port(), exitFailure, "address already in use")
	if f.read("b.tree") != nil {
		t.Error("a run that could not listen has made its file")
	}
	for view := board.tell("enter", `{"text": "c5 Nf3"}`); len(view.Node.Moves) == 0 || view.Node.Decision == ""; view = board.view() {
		time.Sleep(10 * time.Millisecond)
	}
	board.tell("go", `{"ply": 2}`)
	board.end(os.Kill)

	// The same root goes on where the board was, and another does not.
	board = f.serve("explore a.tree --moves e4 --budget 0 --html a.html")
	board.wantPly(2)
	if view := board.tell("go", `{"ply": 3}`); len(view.Node.Members) == 0 || view.Search != nil {
		t.Errorf("without engines the board shows %+v", view)
	}
	if words, status := board.end(os.Interrupt); status != 0 || !strings.Contains(words, "The tree holds") {
		t.Errorf("Ctrl-C gave status %d and %q", status, words)
	}
	f.wantAll(string(f.read("a.html")), "a.tree – Quorum", `"name":"c5"`)

	board = f.serve("explore a.tree --moves d4 --budget 1h")
	board.wantPly(1)
	f.wantAll(board.view().Search.Status, "Settling 1.d4", "of 1h")
	if _, status := board.end(os.Interrupt); status != 0 {
		t.Errorf("Ctrl-C while settling gave status %d", status)
	}
}
