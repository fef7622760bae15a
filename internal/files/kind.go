package files

import (
	"bytes"
	"io"
	"os"
	"regexp"

	"github.com/quorum/quorum/internal/textfile"
)

// Kind is what a file holds, in the words that a message uses.
type Kind string

// The kinds that are known by their content.
const (
	Page       Kind = "a web page"
	PGN        Kind = "games in PGN"
	Positions  Kind = "positions"
	Config     Kind = "a config"
	Results    Kind = "the results of a match"
	Tuning     Kind = "a tuning run"
	VoteLog    Kind = "a vote log"
	JSON       Kind = "JSON"
	Network    Kind = "a network"
	Checkpoint Kind = "a checkpoint"
	Dataset    Kind = "training data"

	blank     Kind = "nothing"
	otherText Kind = "other text"
	otherData Kind = "other data"
)

// headSize is how much of a file tells its kind.
const headSize = 64 << 10

// signatures are tried in order on the text of a file's head.
var signatures = []struct {
	kind    Kind
	pattern string
}{
	{Network, `^QRM-NNUE`},
	{Checkpoint, `^QRM-CKPT`},
	{Dataset, `^QRM-DATA`},
	{otherData, `\x00`},
	{blank, `^\s*$`},
	{Page, `(?i)^\s*<(!doctype html|html)`},
	{Results, `^\{"format":"quorum-match"`},
	{Tuning, `^\{"format":"quorum-tune"`},
	{VoteLog, `^\s*\{"version":\d+,"time":"[^"]*","game":`},
	{JSON, `^\s*(\{\s*"[^"\n]*"\s*:|\[\s*\{)`},
	{PGN, `^\s*1\.+\s*[a-hN][a-h1-8]|(?m)^\s*\[\w+\s+".*"\s*\]`},
	{Config, `(?m)^\s*(\[\[\s*engine\s*\]\]|(engine|policy|master)\s*=)`},
	{Positions, `(?m)^\s*([1-8pnbrqkPNBRQK]+/){7}[1-8pnbrqkPNBRQK]+\s+[wb]\b`},
}

// kindOf tells what a regular file holds.
func kindOf(path string) (Kind, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(textfile.NewReader(bytes.NewReader(head)))
	if err != nil {
		return "", err
	}
	for _, signature := range signatures {
		// Compiled here, as few runs get this far and an engine should start quickly.
		if regexp.MustCompile(signature.pattern).Match(text) {
			return signature.kind, nil
		}
	}
	return otherText, nil
}
