package datagen

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// maxReply bounds a bulk teacher's line, which for the longest game has some 20 kB.
const maxReply = 1 << 20

// bulkProcess is a program that speaks the bulk protocol on its standard input and output.
type bulkProcess struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Scanner
	// patience is how long a reply may take. After it the program is killed.
	patience time.Duration
	kill     context.CancelFunc
}

func startBulk(ctx context.Context, path string, patience time.Duration) (*bulkProcess, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, path)
	cmd.Stderr = os.Stderr
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	err := cmp.Or(inErr, outErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	// What the program has started may outlive it, and hold the pipes open.
	context.AfterFunc(ctx, func() { _, _ = requests.Close(), replies.Close() })
	p := &bulkProcess{cmd, requests, bufio.NewScanner(replies), patience, kill}
	p.replies.Buffer(nil, maxReply)
	return p, nil
}

func (p *bulkProcess) Ask(request []byte) (string, error) {
	timer := time.AfterFunc(p.patience, p.kill)
	_, err := p.requests.Write(append(request, '\n'))
	answered := err == nil && p.replies.Scan()
	switch {
	case !timer.Stop():
		return "", fmt.Errorf("%s gave no answer in %v", p.cmd.Path, p.patience)
	case errors.Is(p.replies.Err(), bufio.ErrTooLong):
		return "", fmt.Errorf("%s wrote a line of more than %d bytes", p.cmd.Path, maxReply)
	case !answered:
		return "", fmt.Errorf("%s ended without an answer", p.cmd.Path)
	}
	return p.replies.Text(), nil
}

func (p *bulkProcess) Close() error {
	p.kill()
	_ = p.cmd.Wait() // It reports the kill.
	return nil
}
