package votes

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// backlog is a list that may be as long as the logs, so it is kept in a temporary file.
// It is read after the last addition.
type backlog[T any] struct {
	file  *os.File // nil until there is an entry
	out   *bufio.Writer
	count int
}

func (b *backlog[T]) add(entry T) (err error) {
	if b.file == nil {
		if b.file, err = os.CreateTemp("", "quorum-votes-*"); err != nil {
			return fmt.Errorf("cannot make a temporary file: %w", err)
		}
		_ = os.Remove(b.file.Name()) // Where an open file can lose its name, not even a kill leaves it behind.
		b.out = bufio.NewWriter(b.file)
	}
	b.count++
	return json.NewEncoder(b.out).Encode(entry)
}

// eachLine visits the entries in order, each as a line of JSON.
func (b *backlog[T]) eachLine(visit func(line []byte) error) error {
	if b.file == nil {
		return nil
	}
	if err := b.out.Flush(); err != nil {
		return err
	}
	if _, err := b.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	in := bufio.NewReader(b.file)
	for range b.count {
		line, err := in.ReadBytes('\n')
		if err != nil {
			return err
		}
		if err := visit(line[:len(line)-1]); err != nil {
			return err
		}
	}
	return nil
}

// each visits the entries in order.
func (b *backlog[T]) each(visit func(T) error) error {
	return b.eachLine(func(line []byte) error {
		var entry T
		if err := json.Unmarshal(line, &entry); err != nil {
			return err
		}
		return visit(entry)
	})
}

func (b *backlog[T]) close() {
	if b.file != nil {
		_ = b.file.Close() // Its contents are of no more use.
		_ = os.Remove(b.file.Name())
	}
}
