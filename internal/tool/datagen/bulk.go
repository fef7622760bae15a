package datagen

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/quorum/quorum/internal/family"
)

// maxReply bounds a bulk teacher's line, which for the longest game has some 20 kB.
const maxReply = 1 << 20

// bulkProcess is a program that speaks the bulk protocol on its standard input and output.
type bulkProcess struct {
	path     string
	family   *family.Family
	requests io.Writer
	replies  *bufio.Scanner
	// patience is how long a reply may take. After it the program is killed.
	patience time.Duration
	kill     context.CancelFunc
}

func startBulk(ctx context.Context, path string, patience time.Duration) (*bulkProcess, error) {
	replies, stdout, err := os.Pipe() // StdoutPipe would drop what is unread when the program exits
	if err != nil {
		return nil, err
	}
	defer func() { _ = stdout.Close() }()
	cmd := exec.Command(path)
	cmd.Stdout, cmd.Stderr = stdout, os.Stderr
	p := &bulkProcess{path: path, replies: bufio.NewScanner(replies), patience: patience}
	p.replies.Buffer(nil, maxReply)
	if p.requests, err = cmd.StdinPipe(); err == nil {
		p.family, err = family.Start(cmd)
	}
	if err != nil {
		_ = replies.Close()
		return nil, err
	}
	ctx, p.kill = context.WithCancel(ctx)
	context.AfterFunc(ctx, func() {
		p.family.Kill()
		_ = replies.Close() // A daemon that it started may hold the pipe open.
	})
	return p, nil
}

func (p *bulkProcess) Ask(request []byte) (string, error) {
	timer := time.AfterFunc(p.patience, p.kill)
	_, err := p.requests.Write(append(request, '\n'))
	answered := err == nil && p.replies.Scan()
	switch {
	case !timer.Stop():
		return "", fmt.Errorf("%s gave no answer in %v", p.path, p.patience)
	case errors.Is(p.replies.Err(), bufio.ErrTooLong):
		return "", fmt.Errorf("%s wrote a line of more than %d bytes", p.path, maxReply)
	case !answered:
		return "", fmt.Errorf("%s ended without an answer", p.path)
	}
	return p.replies.Text(), nil
}

func (p *bulkProcess) Close() error {
	p.kill()
	<-p.family.Gone()
	return nil
}
