package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

// openFiles keeps a command from writing over a file that it uses, and closes them all at the end.
type openFiles struct {
	used    []os.FileInfo
	closers []func() error
}

// protect notes that the file at path, if there is one, is in use.
func (f *openFiles) protect(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		f.used = append(f.used, info)
	}
}

func (f *openFiles) checkFree(path string) error {
	info, err := os.Stat(path)
	if err == nil && slices.ContainsFunc(f.used, func(used os.FileInfo) bool { return os.SameFile(used, info) }) {
		return usageError{fmt.Errorf("%s would be overwritten while it is in use: give the output a file of its own", path)}
	}
	return nil
}

func (f *openFiles) create(path string) (*os.File, error) {
	if err := f.checkFree(path); err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	f.protect(path)
	f.closers = append(f.closers, file.Close)
	return file, nil
}

func (f *openFiles) close() (err error) {
	for _, closeFile := range slices.Backward(f.closers) {
		err = errors.Join(err, closeFile())
	}
	return err
}
