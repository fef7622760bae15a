package files

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/natefinch/atomic"
)

// fileMode leaves the permissions of new files to the user's umask.
const fileMode = 0o666

// unfinished holds, for each open draft and each reservation, the func() that undoes it.
var unfinished sync.Map

// Draft is a file being written. Until Finish, whatever was at its path stays as it was.
// It has a buffer, and is not safe for concurrent use.
type Draft struct {
	path   string
	file   *os.File
	buffer *bufio.Writer
	// target is what file is renamed to, and is empty if it is written in place.
	target string
	// replaces says that a file was there when the draft was begun.
	replaces bool
}

// Create begins a file that will replace the one at path, or the one that a link there leads to,
// and keep its permissions. It makes none of the checks of a [Plan].
func Create(path string) (*Draft, error) {
	d := &Draft{path: path}
	old, err := os.Stat(path)
	switch {
	case err == nil && (!old.Mode().IsRegular() || old.Size() == 0):
		d.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	case err == nil, errors.Is(err, fs.ErrNotExist):
		d.target = follow(path)
		folder, _ := filepath.Split(d.target)
		d.file, err = os.OpenFile(folder+".quorum-draft-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	}
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	if d.target != "" && old != nil {
		_ = d.file.Chmod(old.Mode().Perm()) // It fails where the file system has no permissions.
	}
	d.buffer, d.replaces = bufio.NewWriter(d.file), old != nil
	unfinished.Store(d, d.drop)
	return d, nil
}

// WriteFile replaces a file whole or not at all, as a [Draft] does.
func WriteFile(path string, content []byte) error {
	draft, err := Create(path)
	if err != nil {
		return err
	}
	_, _ = draft.Write(content) // Finish reports it.
	return draft.Finish(true)
}

// Write adds to the draft. After it has failed once, so will Finish.
func (d *Draft) Write(text []byte) (int, error) {
	n, err := d.buffer.Write(text)
	if err != nil {
		err = cannotWrite(d.path, err)
	}
	return n, err
}

// Finish puts the draft in its place, unless it is not whole and would replace a file: then it goes
// beside that. Whenever the whole is not in its place, the error tells the user where the work is.
func (d *Draft) Finish(whole bool) error {
	defer d.Discard()
	err := d.buffer.Flush()
	if err == nil && d.target != "" {
		err = d.file.Sync()
	}
	if err != nil {
		return cannotWrite(d.path, err)
	}
	if err := d.file.Close(); err != nil {
		return cannotWrite(d.path, err)
	}
	unfinished.Delete(d) // From here on the work is kept, under one name or another.

	switch taken := d.target != "" && exists(d.target); {
	case taken && !whole:
		return fmt.Errorf("%s is as it was, and the part that was done is in %s", d.path, d.setAside("partial"))
	case taken && !d.replaces:
		return fmt.Errorf("%s was made by something else in the meantime, so the new one is in %s", d.path, d.setAside("new"))
	case d.target != "":
		if err := atomic.ReplaceFile(d.file.Name(), d.target); err != nil {
			return fmt.Errorf("cannot replace %s (%w), so the new one is in %s", d.path, cmp.Or(errors.Unwrap(err), err), d.setAside("new"))
		}
	}
	if !whole {
		return fmt.Errorf("%s holds only the part that was done", d.path)
	}
	return nil
}

// setAside gives the draft a free name beside its target, such as games.partial.pgn, if it can. It returns the name that it then has.
func (d *Draft) setAside(label string) string {
	extension := filepath.Ext(d.target)
	stem := strings.TrimSuffix(d.target, extension) + "." + label
	name := stem + extension
	for number := 2; exists(name); number++ {
		name = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
	if os.Rename(d.file.Name(), name) != nil {
		return d.file.Name()
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Discard drops a draft. After Finish it does nothing.
func (d *Draft) Discard() {
	undo(d)
}

func (d *Draft) drop() {
	if d.target == "" {
		_ = d.file.Truncate(0) // A device or a pipe refuses.
		_ = d.file.Close()
		return
	}
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

// Abandon discards every draft and reservation, for a program that must exit in the midst of its work.
func Abandon() {
	for key := range unfinished.Range {
		undo(key)
	}
}

func undo(key any) {
	if drop, open := unfinished.LoadAndDelete(key); open {
		drop.(func())()
	}
}
