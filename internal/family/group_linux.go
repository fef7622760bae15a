package family

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// group is a child and its descendants: a process group.
//
// Two things kill it when the parent dies. The parent-death signal takes the child. For its
// descendants, it inherits a pipe that only the parent can write to, and the kernel sends the
// whole group SIGKILL when that pipe breaks.
type group struct {
	id       int
	lifeline *os.File
}

func (g *group) start(cmd *exec.Cmd) error {
	inherited, lifeline, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = inherited.Close() }()
	cmd.ExtraFiles = []*os.File{inherited}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		_ = lifeline.Close()
		return err
	}
	g.id, g.lifeline = cmd.Process.Pid, lifeline
	_ = killOnBreak(inherited.Fd(), g.id) // Sandboxes may refuse; the parent-death signal remains.
	return nil
}

func killOnBreak(pipe uintptr, group int) error {
	_, signalErr := unix.FcntlInt(pipe, unix.F_SETSIG, int(unix.SIGKILL))
	_, ownerErr := unix.FcntlInt(pipe, unix.F_SETOWN, -group)
	_, asyncErr := unix.FcntlInt(pipe, unix.F_SETFL, unix.O_ASYNC)
	return errors.Join(signalErr, ownerErr, asyncErr)
}

func (g *group) kill() {
	_ = unix.Kill(-g.id, unix.SIGKILL) // It fails only if nobody is left.
}

func (g *group) release() {
	_ = g.lifeline.Close()
}

// cpuTime reads a process's CPU clock, which is exact to the nanosecond.
func cpuTime(pid int) (time.Duration, error) {
	const schedulerClock = 2
	var now unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &now) // as clock_getcpuclockid(3) names it
	return time.Duration(now.Nano()), err
}
