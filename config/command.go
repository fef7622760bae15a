package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/quorum/quorum/internal/games"
)

// Executable returns the absolute path of a member's command or plugin.
// That of the built-in plugin is the running executable.
func (c Config) Executable(member Engine) (string, error) {
	if member.Plugin == BuiltinPlugin {
		return os.Executable()
	}
	return FindCommand(cmp.Or(member.Command, member.Plugin), c.folder())
}

// folder is that of the config's file, or empty if it has none.
func (c Config) folder() string {
	if c.Path == "" {
		return ""
	}
	return filepath.Dir(c.Path)
}

// FindCommand returns the absolute path of an executable.
//
// A relative path starts at besideDir, or at the working directory if that is empty. A bare name is
// looked for in besideDir, if there is one, then on PATH, and then in the system's games folders.
func FindCommand(command, besideDir string) (string, error) {
	if strings.ContainsAny(command, `/\`) {
		path, err := resolve(command, besideDir)
		if err != nil {
			return "", err
		}
		return runnable(path)
	}

	folders := filepath.SplitList(os.Getenv("PATH"))
	places := "on PATH or in the games folder"
	var unusable error
	if besideDir != "" {
		beside, err := resolve(command, besideDir)
		if err != nil {
			return "", err
		}
		path, err := runnable(beside)
		if err == nil {
			return path, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			unusable = err
		}
		places = "in " + filepath.Dir(beside) + ", " + places
	}
	for _, folder := range append(folders, games.Folders()...) {
		// A relative folder on PATH would run whatever lies where the GUI happened to start us.
		if path, err := exec.LookPath(filepath.Join(folder, command)); err == nil && filepath.IsAbs(folder) {
			return path, nil
		}
	}
	if unusable != nil {
		return "", unusable
	}
	return "", fmt.Errorf("cannot find %q %s%s", command, places, commandAdvice(command))
}

// runnable returns an absolute path as the system runs it (with ".exe" on Windows), or why it cannot.
func runnable(path string) (string, error) {
	if found, err := exec.LookPath(path); err == nil {
		return found, nil
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: %w%s", path, fs.ErrNotExist, commandAdvice(filepath.Base(path)))
	case err != nil:
		return "", err
	case info.IsDir():
		return "", fmt.Errorf("%s is a folder, not a program", path)
	default:
		return "", fmt.Errorf("%s is not executable", path)
	}
}

func commandAdvice(command string) string {
	switch {
	case strings.Contains(command, " "):
		return "; a command's arguments go in args"
	case strings.EqualFold(command, BuiltinPlugin):
		return fmt.Sprintf("; for the native engine write plugin = %q", BuiltinPlugin)
	default:
		return ""
	}
}
