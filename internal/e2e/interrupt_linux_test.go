package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// The statuses of a command that returned an error, and of one that did not return.
const (
	statusFailed = 1
	statusForced = 130
)

// labelling starts datagen through a launcher such as nohup, and waits until it has written a game.
func labelling(t *testing.T, launcher string) (g *gui, data string) {
	t.Helper()
	data = filepath.Join(t.TempDir(), "labels.data")
	teacher := testenv.Program(t, "stockfish")
	g = launch(t, testenv.Program(t, launcher), quorum, "datagen", data, "--workers=1", "--teacher", teacher, "--option=Hash=1,Threads=1")
	t.Cleanup(func() { _ = g.cmd.Process.Kill() })
	awaitGrowth(t, data)
	return g, data
}

func awaitGrowth(t *testing.T, path string) {
	t.Helper()
	size := func() int64 {
		const header = 12
		if info, err := os.Stat(path); err == nil {
			return max(info.Size(), header)
		}
		return header
	}
	before := size()
	eventually(t, "a game is written", func() bool { return size() > before })
}

func TestCtrlCEndsDatagenThoughItsTeacherIsFrozen(t *testing.T) {
	g, data := labelling(t, "env")
	for _, pid := range g.descendants() {
		check(t, syscall.Kill(pid, syscall.SIGSTOP))
	}
	second := launch(t, quorum, "datagen", data, "--positions=1")
	second.wantExit(statusFailed)
	contains(t, second.stderr.String(), "another run is writing to it")

	check(t, g.cmd.Process.Signal(os.Interrupt))
	g.wantExit(statusFailed)
	contains(t, g.stderr.String(), "the same command carries on")
	g.wantNothingLeft()
	contains(t, succeed(t, exec.Command(quorum, "datagen", data, "--positions=1")), "labels.data holds")
}

func TestSignalsThatAreIgnored(t *testing.T) {
	g, data := labelling(t, "nohup")
	check(t, g.cmd.Process.Signal(syscall.SIGHUP))
	awaitGrowth(t, data)
	awaitGrowth(t, data)

	status := readFile(t, "/proc/"+strconv.Itoa(g.descendants()[0])+"/status")
	ignored, err := strconv.ParseUint(regexp.MustCompile(`SigIgn:\s*(\w+)`).FindStringSubmatch(status)[1], 16, 64)
	check(t, err)
	if ignored&(1<<(syscall.SIGPIPE-1)) != 0 {
		t.Error("the teacher ignores SIGPIPE")
	}
}

func TestOnlyASecondCtrlCEndsACommandThatTakesItsTime(t *testing.T) {
	dir := t.TempDir()
	pipe, said := filepath.Join(dir, "pipe"), filepath.Join(t.TempDir(), "said")
	check(t, syscall.Mkfifo(pipe, 0o600))
	g := launch(t, "/bin/sh", "-c", `exec "$0" train "$1" --out "$1.nnue" 2>"$2"`, quorum, pipe, said)
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // It returns once the command waits for its data.
	check(t, err)
	defer writer.Close()

	check(t, g.cmd.Process.Signal(os.Interrupt))
	eventually(t, "the user is told", func() bool { return strings.Contains(readFile(t, said), "a second Ctrl-C") })
	check(t, g.cmd.Process.Signal(os.Interrupt))
	g.wantExit(statusForced)
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v, want only the pipe", left)
	}
}

func TestAClosedOutputCostsNoFile(t *testing.T) {
	reader, closed, err := os.Pipe()
	check(t, err)
	check(t, reader.Close())
	defer closed.Close()
	dir := t.TempDir()
	results, err := filepath.Abs("../results/testdata/v1.jsonl")
	check(t, err)
	const statusNoReader = 141
	for _, step := range []struct {
		args   []string
		status int
	}{
		{[]string{"datagen", "data", "--positions=600", "--workers=1"}, 0},
		{[]string{"train", "data", "--width=64", "--epochs=2", "--out=net"}, 0},
		{[]string{"report", results, "--html=page"}, 0},
		{[]string{"report", results}, statusNoReader},
	} {
		cmd := exec.Command(quorum, step.args...)
		said, err := os.Create(filepath.Join(dir, "said"))
		check(t, err)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, closed, said
		_ = cmd.Run()
		check(t, said.Close())
		if got, text := cmd.ProcessState.ExitCode(), readFile(t, said.Name()); got != step.status || text != "" {
			t.Errorf("%v: exit status %d, want %d; it said: %s", step.args, got, step.status, text)
		}
	}
	contains(t, readFile(t, filepath.Join(dir, "net"))[:8], "QRM-NNUE")
	contains(t, readFile(t, filepath.Join(dir, "page")), "</html>")
}

func TestTheEngineEndsWhenNobodyReadsIt(t *testing.T) {
	for _, command := range []string{"", "lmr"} {
		g := launch(t, "/bin/sh", "-c", `"$0" $1 | true; echo ended`, quorum, command)
		g.ask("go infinite", "ended")
		g.wantExit(0)
		eventually(t, "no member is left", func() bool { return len(g.descendants()) == 0 })
	}
}
