package main

import (
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func TestRepertoireCommand(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", "[[engine]]\nname = 'fish'\ncommand = '"+testenv.Program(t, "stockfish")+"'\n")
	f.write("black.pgn", "1. e4 e5 2. Qh5 (2. Ba6 Nxa6) 2... Ke7 *\n")
	f.write("games.pgn", "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Nc3 Nf6 *\n")

	words := f.run("repertoire black.pgn --side Black --depth 4 --played games.pgn --player bob --pgn out.pgn --html out.html", 0, "")
	f.wantAll(words, "3 of 3 checked", "Mistakes: 1,", "1.e4 e5 2.Qh5 Ke7??", "You met it in game 1.", "Your opponent played 2.Nc3")
	f.wantAll(string(f.read("out.pgn")), "(2. Ba6 Nxa6)", "Ke7 $4")

	f.run("repertoire black.pgn", exitUsage, `"side"`)
	f.run("repertoire black.pgn --side red", exitUsage, "white or black")
	f.run("repertoire black.pgn --side black --played games.pgn", exitUsage, "player")
	f.run("repertoire black.pgn --side black --pgn black.pgn --force", exitUsage, "would be overwritten")
}
