package main

import (
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func TestTheEncodingFlag(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", "[[engine]]\nplugin = 'lmr'\n")
	f.write("tal.pgn", "[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 *\n")
	for _, line := range []string{"analyse tal.pgn --depth 1", "match lmr lmr --depth 1 --games 2 --openings tal.pgn"} {
		f.run(line, 0, "name its code page with --encoding")
		f.run(line+" --encoding russian", exitUsage, "the name of a code page")
	}
	f.wantAll(f.run("analyse tal.pgn --depth 1 --encoding windows-1251", 0, ""), "Таль")
}
