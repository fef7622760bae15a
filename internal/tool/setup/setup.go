// Package setup helps a user to a working committee.
//
// [Check] is the command "quorum check": it puts each member of a config through a trial.
// [Init] is "quorum init": it discovers installed engines, tries them, has them play a short
// contest, and writes a config that seats them by what it found.
package setup

import (
	"io"

	"github.com/quorum/quorum/internal/roster"
)

// Machine is where engines are tried.
type Machine struct {
	Start roster.Starter
	Cores int
	// Progress is told what is being waited for. It must be safe for concurrent use.
	Progress io.Writer
}
