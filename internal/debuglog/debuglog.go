// Package debuglog records every line between Quorum, its GUI and its members, with its time.
package debuglog

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/internal/spool"
	"github.com/quorum/quorum/plugins/host"
)

const timeLayout = "2006-01-02T15:04:05.000000"

// Log is the debug log. It is off until it is given a path, and safe for concurrent use.
type Log struct {
	// Complain is told when the file cannot be written.
	Complain func(message string)

	file atomic.Pointer[spool.Log]
}

// SetPath moves the log to another file, or turns it off if path is empty.
func (l *Log) SetPath(path string) {
	var file *spool.Log
	if path != "" {
		file = spool.NewLog(path, func(err error) { l.Complain("cannot write the debug log: " + err.Error()) })
	}
	if old := l.file.Swap(file); old != nil {
		old.Close()
	}
}

// Tracer returns the tracer for the conversation with one party.
func (l *Log) Tracer(party string) host.Tracer {
	return tracer{log: l, party: party}
}

type tracer struct {
	log   *Log
	party string
}

func (t tracer) Enabled() bool {
	return t.log.file.Load() != nil
}

func (t tracer) Trace(direction host.Direction, line string) {
	if file := t.log.file.Load(); file != nil {
		file.Append(func(out []byte) []byte {
			return fmt.Appendf(time.Now().AppendFormat(out, timeLayout), " %c %s: %s\n", direction, t.party, line)
		})
	}
}
