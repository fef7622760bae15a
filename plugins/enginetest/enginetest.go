// Package enginetest holds an [engine.Engine] to its contract, from a Go test.
//
//	func TestContract(t *testing.T) {
//		enginetest.Run(t, func(*testing.T) engine.Engine { return newEngine() })
//	}
package enginetest

import (
	"errors"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/conformance"
	"github.com/quorum/quorum/plugins/engine"
)

// patience tells a hung engine from a slow one on a busy machine. Nothing here measures speed.
const patience = 30 * time.Second

// Run tries each clause of the contract in a subtest: identity, options, positions, limits, stop,
// ponder, no legal move, exactly one result, and close. The engine must play chess, but need not
// play it well.
//
// Each subtest calls open for a new engine, and closes it.
func Run(t *testing.T, open func(t *testing.T) engine.Engine) {
	t.Helper()
	for _, clause := range conformance.Clauses() {
		t.Run(clause.Name, func(t *testing.T) {
			subject := conformance.Subject{Engine: open(t), Patience: patience}
			err := subject.Prepare(t.Context())
			if err == nil {
				err = clause.Check(t.Context(), subject)
			}
			if err := errors.Join(err, subject.Close()); err != nil {
				t.Error(err)
			}
		})
	}
}
