package spool

import (
	"errors"
	"sync/atomic"

	"github.com/quorum/quorum/internal/files"
)

var errBehind = errors.New("the file is too slow, so lines are being dropped")

// Log appends lines to a file in the background. It is safe for concurrent use, and other
// processes may share the file.
type Log struct {
	spool    *Spool
	path     string
	complain func(error)
	failing  atomic.Bool
}

// NewLog starts a log. Whenever lines begin to be lost, complain is told why, once.
func NewLog(path string, complain func(error)) *Log {
	l := &Log{path: path, complain: complain}
	l.spool = New(logFile{l})
	return l
}

// Append queues the whole lines that appendTo appends to its argument.
func (l *Log) Append(appendTo func([]byte) []byte) {
	if !l.spool.Offer(appendTo) {
		l.note(errBehind)
	}
}

// Close writes what is left, unless the file is stuck.
func (l *Log) Close() {
	l.spool.Close()
}

func (l *Log) note(err error) {
	if wasFailing := l.failing.Swap(err != nil); err != nil && !wasFailing {
		l.complain(err)
	}
}

// logFile opens the file anew for each write, so the log recovers from a full disk and
// follows a rotated file.
type logFile struct{ *Log }

func (l logFile) Write(lines []byte) (n int, err error) {
	defer func() { l.note(err) }()
	file, err := files.OpenShared(l.path, "\n")
	if err != nil {
		return 0, err
	}
	if err := errors.Join(file.Append(lines), file.Close()); err != nil {
		return 0, err
	}
	return len(lines), nil
}
