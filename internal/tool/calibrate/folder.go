package calibrate

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// FolderSuffix makes the name of the folder from that of the config.
const FolderSuffix = ".games"

const (
	stateFile    = "progress.json"
	stateVersion = 1

	// The user's umask has the last word.
	folderMode = 0o777
	fileMode   = 0o666
)

// Folder holds a calibration's games and progress, from which it resumes.
type Folder struct {
	path  string
	state state
}

// state is what the games' own files do not say. Its maps are keyed by the conditions of a stage.
type state struct {
	Version int                      `json:"version"`
	Spent   map[string]time.Duration `json:"spent"`
	Surveys map[string]survey        `json:"surveys"`
	// Written is the SHA-256 of the last config that was written.
	Written string `json:"written,omitempty"`
}

// OpenFolder reads the folder at path. One that does not exist is made when it is first needed.
func OpenFolder(path string) (*Folder, error) {
	f := &Folder{path: path}
	text, err := os.ReadFile(f.file(stateFile))
	if err == nil {
		err = json.Unmarshal(text, &f.state)
	}
	switch {
	case f.state.Version > stateVersion:
		return nil, fmt.Errorf("%s has version %d, and this Quorum reads up to version %d", f.file(stateFile), f.state.Version, stateVersion)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("cannot resume from %s: %w", f.file(stateFile), err)
	}
	f.state.Version = stateVersion
	if f.state.Spent == nil {
		f.state.Spent = map[string]time.Duration{}
	}
	if f.state.Surveys == nil {
		f.state.Surveys = map[string]survey{}
	}
	return f, nil
}

func (f *Folder) file(name string) string {
	return filepath.Join(f.path, name)
}

func (f *Folder) create() error {
	if err := os.Mkdir(f.path, folderMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func (f *Folder) save() error {
	text, err := json.Marshal(f.state)
	if err != nil {
		return err
	}
	return f.replace(f.file(stateFile), append(text, '\n'))
}

// replace writes a file whole or not at all.
func (f *Folder) replace(path string, text []byte) error {
	draft := f.file("draft")
	if err := os.WriteFile(draft, text, fileMode); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Owns reports whether path is free, or holds just what [Folder.Publish] last put there.
func (f *Folder) Owns(path string) bool {
	text, err := os.ReadFile(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && digest(text) == f.state.Written
}

// Publish writes the calibrated config to a path beside the folder.
func (f *Folder) Publish(path string, text []byte) error {
	if err := f.replace(path, text); err != nil {
		return err
	}
	f.state.Written = digest(text)
	return f.save()
}

func digest(text []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(text))
}
