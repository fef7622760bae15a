// Package family starts a child process so that neither it nor anything that it starts is left
// behind, however the child or its parent ends.
package family

import (
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// Family is a child and its descendants.
type Family struct {
	pid   int
	group group
	gone  chan struct{}
	// reaping keeps a kill from reaching a group whose number may have passed to another.
	reaping sync.Mutex
}

// Start starts cmd, and waits for it in the background: the caller must not.
func Start(cmd *exec.Cmd) (*Family, error) {
	f := &Family{gone: make(chan struct{})}
	started := make(chan error)
	go f.live(cmd, started)
	if err := <-started; err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Family) live(cmd *exec.Cmd, started chan<- error) {
	// Linux kills the child when the thread that started it ends, so that thread is kept.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	if err := f.group.start(cmd); err != nil {
		started <- err
		return
	}
	f.pid = cmd.Process.Pid
	started <- nil

	_ = cmd.Wait() // The caller has the status in ProcessState.
	f.reaping.Lock()
	defer f.reaping.Unlock()
	f.group.kill()
	f.group.release()
	close(f.gone)
}

// Gone is closed once the child has ended and its descendants have been killed.
func (f *Family) Gone() <-chan struct{} { return f.gone }

// Alive reports whether [Family.Gone] is still open.
func (f *Family) Alive() bool {
	select {
	case <-f.gone:
		return false
	default:
		return true
	}
}

// Kill ends the child and its descendants.
func (f *Family) Kill() {
	f.reaping.Lock()
	defer f.reaping.Unlock()
	if f.Alive() {
		f.group.kill()
	}
}

// CPU returns the processor time that the child has used, while it is alive.
func (f *Family) CPU() (time.Duration, error) { return cpuTime(f.pid) }
