package main

import (
	"testing"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/enginetest"
)

func TestContract(t *testing.T) {
	enginetest.Run(t, func(*testing.T) engine.Engine { return greedy{} })
}
