package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/quorum/quorum/internal/testenv"
)

func TestSetup(t *testing.T) {
	stockfish, gnuchess := testenv.Program(t, "stockfish"), testenv.Program(t, "gnuchess")
	quorum, puppet := testenv.Quorum(t), testenv.Build(t, "internal/testenv/puppet")
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "setup"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("quorum", quorum)
			env.Setenv("puppet", puppet)
			env.Setenv("stockfish", stockfish)
			env.Setenv("gnuchess", gnuchess)
			return nil
		},
	})
}
