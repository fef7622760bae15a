package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/family"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/internal/wire"
)

const (
	// leavePatience is how long a process may take to leave by itself.
	leavePatience = 250 * time.Millisecond
	// drainPatience is how long its pipes may stay open afterwards, held by a daemon that it started.
	drainPatience = 100 * time.Millisecond
	// maxLastWords is how much of its last complaint an error quotes, in bytes.
	maxLastWords = 400
)

var errClosed = errors.New("was closed")

// process is a child and its pipes.
type process struct {
	cmd    *exec.Cmd
	family *family.Family
	conversation

	stdin, stdout, stderr *os.File
	readers               sync.WaitGroup
	exited                chan struct{}

	mu        sync.Mutex
	cause     error  // why the host ended it
	lastWords string // from standard error
	// lastRemark is the latest text on standard output that no sign of normal work has followed.
	lastRemark string
}

// startProcess starts a child. readOutput runs in a goroutine of its own, and the process does
// not count as exited until it has returned.
func startProcess(command Command, readOutput func(*process)) (*process, error) {
	path, err := filepath.Abs(command.Path)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path, command.Args...)
	cmd.Dir = cmp.Or(command.Dir, filepath.Dir(path))
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), isPluginVariable), command.Env...)
	if _, err := os.Stat(cmd.Dir); err != nil && command.Dir != "" {
		return nil, fmt.Errorf("working directory: %w", err)
	}

	p := &process{cmd: cmd, conversation: conversation{command.Tracer}, exited: make(chan struct{})}
	childEnds, err := p.openPipes()
	defer closeFiles(childEnds...)
	if err == nil {
		p.family, err = family.Start(cmd)
	}
	if err != nil {
		closeFiles(p.stdin, p.stdout, p.stderr)
		return nil, err
	}
	p.readers.Go(p.readStderr)
	p.readers.Go(func() { readOutput(p) })
	go p.drain()
	return p, nil
}

// isPluginVariable picks what a host of our own may have set: a child would take it for its own.
func isPluginVariable(pair string) bool {
	return strings.HasPrefix(pair, "PLUGIN_") || strings.HasPrefix(pair, wire.Handshake.MagicCookieKey+"=")
}

func (p *process) openPipes() (childEnds []*os.File, err error) {
	var stdin, stdout, stderr *os.File
	var errs [3]error
	stdin, p.stdin, errs[0] = os.Pipe()
	p.stdout, stdout, errs[1] = os.Pipe()
	p.stderr, stderr, errs[2] = os.Pipe()
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, stdout, stderr
	return []*os.File{stdin, stdout, stderr}, errors.Join(errs[:]...)
}

func closeFiles(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// drain waits for the child's end, and for the rest of its output.
func (p *process) drain() {
	<-p.family.Gone()
	closePipes := func() { closeFiles(p.stdin, p.stdout, p.stderr) }
	impatience := time.AfterFunc(drainPatience, closePipes)
	p.readers.Wait()
	impatience.Stop()
	closePipes()
	close(p.exited)
}

// readStderr logs the child's complaints, and keeps the one most likely to explain a crash.
func (p *process) readStderr() {
	lines := uci.NewLineReader(p.stderr)
	for {
		line, err := lines.Next()
		if err != nil && !errors.Is(err, uci.ErrLineTooLong) {
			return
		}
		p.trace(Stderr, line)
		p.mu.Lock()
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(p.lastWords, "panic: ") {
			p.lastWords = shorten(line)
		}
		p.mu.Unlock()
	}
}

// remark keeps text that the child printed, in case it is about to leave.
func (p *process) remark(text string) {
	if strings.TrimSpace(text) != "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.lastRemark = shorten(text)
	}
}

func (p *process) forgetRemark() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastRemark = ""
}

func shorten(line string) string {
	return strings.Clone(line[:min(len(line), maxLastWords)])
}

// blame records why the process is about to end, unless that is known already.
func (p *process) blame(cause error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cause == nil && p.family.Alive() {
		p.cause = cause
	}
}

// kill ends the process, and everything that it started, for the given reason.
func (p *process) kill(cause error) {
	p.blame(cause)
	p.family.Kill()
}

// reject kills a process for something that it printed. That is the cause even if it has left since.
func (p *process) reject(cause error) {
	p.mu.Lock()
	p.cause = cmp.Or(p.cause, cause)
	p.mu.Unlock()
	p.kill(cause)
}

// awaitExit waits for a process that seems to be ending, kills it for cause if it is not,
// and says why it ended.
func (p *process) awaitExit(cause error) error {
	select {
	case <-p.exited:
	case <-time.After(leavePatience):
		p.kill(cause)
		<-p.exited
	}
	return p.Err()
}

// close ends the process's input with farewell, and kills it if it does not leave.
func (p *process) close(farewell string) {
	p.blame(errClosed)
	impatience := time.AfterFunc(leavePatience, func() { p.kill(errClosed) })
	defer impatience.Stop()
	if _, err := p.stdin.WriteString(farewell); err == nil {
		p.trace(Sent, farewell)
	}
	closeFiles(p.stdin)
	<-p.exited
}

// Exited implements Member.
func (p *process) Exited() <-chan struct{} {
	return p.exited
}

// Err implements Member.
func (p *process) Err() error {
	select {
	case <-p.exited:
	default:
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch status := (&exec.ExitError{ProcessState: p.cmd.ProcessState}); {
	case p.cause != nil:
		return p.cause
	case p.lastWords != "" && p.lastRemark != "":
		return fmt.Errorf("exited (%w) after saying %q and %q", status, p.lastWords, p.lastRemark)
	case p.lastWords != "" || p.lastRemark != "":
		return fmt.Errorf("exited (%w) after saying %q", status, p.lastWords+p.lastRemark)
	default:
		return fmt.Errorf("exited (%w)", status)
	}
}

// CPU implements Member.
func (p *process) CPU() time.Duration {
	if used, err := p.family.CPU(); err == nil && p.Err() == nil {
		return used
	}
	select {
	case <-p.exited:
		return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	case <-time.After(drainPatience + leavePatience):
		return 0
	}
}
