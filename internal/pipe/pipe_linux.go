package pipe

import (
	"fmt"
	"io"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// breather is the pause after a read that fills its buffer.
const breather = 100 * time.Microsecond

// Direct wraps an end of an [os.Pipe]. Such an end never blocks, so its system calls need not
// be announced to the scheduler. One goroutine may read while another writes.
func Direct(pipe *os.File) io.ReadWriter {
	conn, err := pipe.SyscallConn()
	if err != nil {
		return pipe
	}
	return directPipe{conn}
}

// Stdio returns standard input and output, and whether they are direct, as they are if both are pipes.
func Stdio() (in io.Reader, out io.Writer, direct bool) {
	stdin, stdout := reopen(os.Stdin, syscall.Stdin, os.O_RDONLY), reopen(os.Stdout, syscall.Stdout, os.O_WRONLY)
	if stdin == nil || stdout == nil {
		return os.Stdin, os.Stdout, false
	}
	return Direct(stdin), Direct(stdout), true
}

// reopen returns a pipe's end anew, so that making it non-blocking affects no other process.
func reopen(file *os.File, fd, mode int) *os.File {
	if info, err := file.Stat(); err != nil || info.Mode()&os.ModeNamedPipe == 0 {
		return nil
	}
	reopened, _ := os.OpenFile(fmt.Sprint("/proc/self/fd/", fd), mode|syscall.O_NONBLOCK, 0)
	return reopened
}

type directPipe struct {
	conn syscall.RawConn
}

func (p directPipe) Read(buffer []byte) (int, error) {
	n, err := transfer(p.conn.Read, syscall.SYS_READ, buffer)
	if n == 0 && err == nil && len(buffer) > 0 {
		return 0, io.EOF
	}
	if n == len(buffer) {
		// A reader that never has to wait would keep its thread from looking at other pipes.
		time.Sleep(breather)
	}
	return n, err
}

func (p directPipe) Write(text []byte) (written int, err error) {
	for written < len(text) && err == nil {
		var n int
		n, err = transfer(p.conn.Write, syscall.SYS_WRITE, text[written:])
		written += n
	}
	return written, err
}

// transfer makes a system call on a buffer, once await has found the pipe ready for it.
func transfer(await func(func(uintptr) bool) error, call uintptr, buffer []byte) (int, error) {
	var n uintptr
	var errno syscall.Errno
	err := await(func(fd uintptr) bool {
		n, _, errno = syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)))
		return errno != syscall.EAGAIN
	})
	switch {
	case err != nil:
		return 0, err
	case errno != 0:
		return 0, errno
	default:
		return int(n), nil
	}
}
