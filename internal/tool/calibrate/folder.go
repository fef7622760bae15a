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

	"github.com/quorum/quorum/internal/files"
)

// FolderSuffix makes the name of the folder from that of the config.
const FolderSuffix = ".games"

const (
	stateFile    = "progress.json"
	stateVersion = 1
	lockFile     = "lock"

	// folderMode leaves the last word to the user's umask.
	folderMode = 0o777
)

// folder holds a calibration's games and progress, from which it resumes.
type folder struct {
	path  string
	state state
	lock  *files.Journal
}

// state is what the games' own files do not say. Its maps are keyed by the conditions of a stage.
type state struct {
	Version int                      `json:"version"`
	Spent   map[string]time.Duration `json:"spent"`
	Surveys map[string]survey        `json:"surveys"`
	// Written is the SHA-256 of the last config that was written.
	Written string `json:"written,omitempty"`
}

// load reads the progress, of which a folder that does not exist has none.
func (f *folder) load() error {
	path := f.file(stateFile)
	f.state = state{}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &f.state)
	}
	switch {
	case f.state.Version > stateVersion:
		return fmt.Errorf("%s has version %d, and this Quorum reads up to version %d", path, f.state.Version, stateVersion)
	case err == nil && f.state.Version == 0:
		return fmt.Errorf("%s is not the progress of a calibration: give --out another name", path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot resume from %s: %w", path, err)
	}
	f.state.Version = stateVersion
	if f.state.Spent == nil {
		f.state.Spent = map[string]time.Duration{}
	}
	if f.state.Surveys == nil {
		f.state.Surveys = map[string]survey{}
	}
	return nil
}

func (f *folder) file(name string) string {
	return filepath.Join(f.path, name)
}

// claim makes the folder if need be, keeps other calibrations out of it, and reads it as they left it.
func (f *folder) claim() (err error) {
	if err := os.Mkdir(f.path, folderMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if f.lock, err = files.OpenExclusive(f.file(lockFile)); errors.Is(err, files.ErrBusy) {
		return fmt.Errorf("%s: another calibration is writing to it; give each its own --out", f.path)
	} else if err != nil {
		return err
	}
	if err := f.load(); err != nil {
		return errors.Join(err, f.release())
	}
	return nil
}

func (f *folder) release() error {
	return f.lock.Close()
}

func (f *folder) save() error {
	text, err := json.Marshal(f.state)
	if err != nil {
		return err
	}
	return files.WriteFile(f.file(stateFile), append(text, '\n'))
}

// owns reports whether path holds just what publish last put there.
func (f *folder) owns(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && digest(text) == f.state.Written
}

// publish writes the calibrated config.
func (f *folder) publish(path string, text []byte) error {
	if err := files.WriteFile(path, text); err != nil {
		return err
	}
	f.state.Written = digest(text)
	return f.save()
}

func digest(text []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(text))
}
