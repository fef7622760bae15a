package spool

import (
	"errors"
	"os"
	"sync/atomic"
)

var errBehind = errors.New("the file is too slow, so lines are being dropped")

// Log appends lines to a file in the background. It is safe for concurrent use.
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
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return 0, err
	}
	if endsMidLine(file) {
		lines = append([]byte{'\n'}, lines...)
	}
	n, err = file.Write(lines)
	return n, errors.Join(err, file.Close())
}

// endsMidLine finds the torn line that a crash or a full disk leaves, which must not spoil the next.
func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}
