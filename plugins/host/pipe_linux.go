package host

import (
	"io"
	"os"
	"syscall"
	"unsafe"
)

// direct uses a pipe, which never blocks, without announcing each system call to the scheduler.
// An announced call wakes the runtime's monitor thread, which costs more than the call itself.
func direct(pipe *os.File) io.ReadWriter {
	conn, err := pipe.SyscallConn()
	if err != nil {
		return pipe
	}
	return directPipe{conn}
}

type directPipe struct {
	conn syscall.RawConn
}

func (p directPipe) Read(buffer []byte) (int, error) {
	n, err := transfer(p.conn.Read, syscall.SYS_READ, buffer)
	if n == 0 && err == nil && len(buffer) > 0 {
		return 0, io.EOF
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
