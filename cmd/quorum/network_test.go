package main

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/testenv"
)

func runNetworkCommand(t *testing.T, line string) (string, error) {
	t.Helper()
	var out strings.Builder
	root := &cobra.Command{SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(networkCommands()...)
	root.SetOut(&out)
	root.SetErr(&out)
	root.SetArgs(strings.Fields(line))
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func TestFromTeachersToANetwork(t *testing.T) {
	testenv.Program(t, "stockfish")
	t.Chdir(t.TempDir())
	transcript := []struct{ line, want string }{
		{"datagen a.data --teacher stockfish --option Hash=1,Threads=1 --option SyzygyPath=a,b=c --positions 500 --workers 1", `quorum: stockfish .* part of the value of SyzygyPath\na.data holds \d{3,} positions\n`},
		{"datagen b.data --depth 3 --lines 1 --stride 0 --positions 100", `b.data holds \d{3,} positions\n`},
		{"datagen b.data --positions 1000", `b.data holds \d{4,} positions\n`},
		{"train a.data b.data --width 64 --epochs 2", `(epoch [12] of 2: \d+ positions, loss 0\.\d+, held out 0\.\d+\n){2}wrote quorum.nnue\n`},
		{"train a.data --from quorum.nnue --out b.nnue --width 128 --king-buckets 4 --epochs 1", `from quorum.nnue: held out 0\.\d+\nepoch 1 of 1: .*\nwrote b.nnue\n`},
		{"train a.data --from builtin --epochs 1 --workers 1 --force", `from builtin: held out 0\.\d+\nepoch 1 of 1: .*\nwrote quorum.nnue\n`},
	}
	for _, step := range transcript {
		got, err := runNetworkCommand(t, step.line)
		if err != nil || !regexp.MustCompile("^"+step.want+"$").MatchString(got) {
			t.Fatalf("quorum %s: error %v, output:\n%s", step.line, err, got)
		}
	}
}

// interrupter ends a command as soon as it prints.
type interrupter func()

func (interrupt interrupter) Write(text []byte) (int, error) {
	interrupt()
	return len(text), nil
}

func TestTrainResumesOnlyTheSameCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := runNetworkCommand(t, "datagen a.data --positions 600 --workers 1"); err != nil {
		t.Fatal(err)
	}
	const line = "a.data --width 64 --epochs 2"
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	cmd := newTrainCommand()
	cmd.SetArgs(strings.Fields(line))
	cmd.SetOut(interrupter(interrupt))
	cmd.SetErr(io.Discard)
	if err := cmd.ExecuteContext(ctx); err == nil {
		t.Fatal("the run was not interrupted")
	}
	for _, change := range []string{"--epochs 3", "--rate 0.1", "--outcome 0.5"} {
		flag, value, _ := strings.Cut(change, " ")
		want := regexp.MustCompile(flag + " .*, not " + value + "\n.*delete the checkpoint")
		if _, err := runNetworkCommand(t, "train "+line+" "+change); err == nil || !want.MatchString(err.Error()) {
			t.Errorf("%s: got the error %v", change, err)
		}
	}
	if out, err := runNetworkCommand(t, "train "+line); err != nil || !strings.HasPrefix(out, "epoch 2 of 2") {
		t.Errorf("got the error %v, and the output:\n%s", err, out)
	}
}

func TestNetworkCommandsRefuse(t *testing.T) {
	t.Chdir(t.TempDir())
	tests := []struct {
		line, want string
		usage      bool
	}{
		{"datagen x.data --lines 0", "lines must be from 1 to 64, not 0", true},
		{"datagen x.data --positions -5", "positions must be at least 1", true},
		{"datagen x.data --teacher no-such-teacher", "no-such-teacher", false},
		{"datagen x.data --bulk-teacher no-such-teacher", "no-such-teacher", false},
		{"datagen x.data --bulk-teacher sh --depth 3", "[bulk-teacher depth]", false},
		{"datagen x.data --option Colour=red --workers 1", "Colour", false},
		{"datagen x.data --option Hash=1,Threds=2 --workers 1", `did you mean "Threads"`, false},
		{"datagen x.data --option Hash", "NAME=VALUE", true},
		{"train x.data --out ./x.data --force", "the same file as the input", false},
		{"train x.data --width 100", "a multiple of 64", true},
		{"train missing.data", "missing.data", false},
	}
	for _, test := range tests {
		_, err := runNetworkCommand(t, test.line)
		if err == nil || !strings.Contains(err.Error(), test.want) || errors.As(err, new(usageError)) != test.usage {
			t.Errorf("quorum %s: got %v, want %q (wrong usage: %v)", test.line, err, test.want, test.usage)
		}
	}
}
