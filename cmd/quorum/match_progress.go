package main

import (
	"io"

	"github.com/quorum/quorum/internal/progress"
)

func isTerminal(w io.Writer) bool {
	return progress.IsTerminal(w)
}
