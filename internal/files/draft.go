package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/natefinch/atomic"
)

// fileMode leaves the permissions of new files to the user's umask.
const fileMode = 0o666

// unfinished holds, for each open draft and each reservation, the func() that undoes it.
var unfinished sync.Map

// Draft is a file being written. Until Commit, whatever was at its path stays as it was.
// It has no buffer, and is not safe for concurrent use.
type Draft struct {
	path string
	file *os.File
	// target is what file is renamed to, and is empty if it is written in place.
	target string
	err    error // of the first write that failed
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
	unfinished.Store(d, d.drop)
	return d, nil
}

// WriteFile replaces a file whole or not at all, as a [Draft] does.
func WriteFile(path string, content []byte) error {
	draft, err := Create(path)
	if err != nil {
		return err
	}
	_, _ = draft.Write(content) // Commit reports it.
	return draft.Commit()
}

// Write adds to the draft. After it has failed once, so will Commit.
func (d *Draft) Write(text []byte) (int, error) {
	n, err := d.file.Write(text)
	if err != nil {
		err = cannotWrite(d.path, err)
		d.err = cmp.Or(d.err, err)
	}
	return n, err
}

// Commit puts the draft in its place. If it cannot, it discards it.
func (d *Draft) Commit() error {
	defer d.Discard()
	if d.err != nil {
		return d.err
	}
	var err error
	if d.target == "" {
		err = d.file.Close()
	} else if err = cmp.Or(d.file.Sync(), d.file.Close()); err == nil {
		err = atomic.ReplaceFile(d.file.Name(), d.target)
	}
	if err != nil {
		return cannotWrite(d.path, err)
	}
	unfinished.Delete(d)
	return nil
}

// Discard drops a draft. After Commit it does nothing.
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
