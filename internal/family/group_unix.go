//go:build unix && !linux

package family

import (
	"io"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// group is a child and its descendants: a process group.
//
// These systems cannot tie a child's life to its parent's. So a shell joins the group, waits
// on a pipe that only the parent can write to, and kills the group when that pipe breaks.
type group struct {
	id       int
	guard    *exec.Cmd
	lifeline io.Closer
}

func (g *group) start(cmd *exec.Cmd) error {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err != nil {
		return err
	}
	if err := guard.Start(); err != nil {
		return err
	}
	g.id, g.guard, g.lifeline = guard.Process.Pid, guard, lifeline
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := cmd.Start(); err != nil {
		g.release()
		return err
	}
	return nil
}

func (g *group) kill() {
	_ = syscall.Kill(-g.id, syscall.SIGKILL) // It fails only if nobody is left.
}

func (g *group) release() {
	_ = g.lifeline.Close()
	_ = g.guard.Wait() // It always ends by being killed.
}

// cpuTime asks ps, which answers [hours:]minutes:seconds.hundredths.
func cpuTime(pid int) (time.Duration, error) {
	out, err := exec.Command("/bin/ps", "-o", "time=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return 0, err
	}
	var seconds float64
	for field := range strings.SplitSeq(strings.TrimSpace(string(out)), ":") {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return 0, err
		}
		seconds = seconds*60 + n
	}
	return time.Duration(seconds * float64(time.Second)), nil
}
