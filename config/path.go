package config

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// windowsPath matches a path that starts with a drive or a network share.
var windowsPath = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\)`)

// path reads a path and makes it absolute.
func (t table) path(key string) string {
	if text := t.text(key); text != "" {
		return t.absolute(key, text)
	}
	return ""
}

func (t table) absolute(key, text string) string {
	path, err := resolve(text, t.doc.folder)
	if err != nil {
		t.fail(key, "%v", err)
	}
	return path
}

// folders reads a folder or a list of them, and makes each absolute. As in a GUI's SyzygyPath,
// one text may hold several, with the system's separator between them.
func (t table) folders(key string) (folders []string) {
	var texts []string
	if text, single := t.get(key).(string); single {
		texts = []string{t.plain(key, text)}
	} else {
		texts = t.texts(key, `["tables", "more tables"], or one folder in quotes`)
	}
	for _, text := range texts {
		t.absolute(key, strings.TrimSpace(text)) // A Windows path is refused before its colon can split it.
		for _, folder := range filepath.SplitList(text) {
			if folder = strings.TrimSpace(folder); folder != "" {
				folders = append(folders, t.absolute(key, folder))
			}
		}
	}
	if t.has(key) && len(folders) == 0 {
		t.fail(key, "is empty: give it a folder or leave it out")
	}
	return folders
}

// resolve makes a path absolute. It may start with "~", or at folder, and may use either slash.
func resolve(path, folder string) (string, error) {
	if runtime.GOOS != "windows" && windowsPath.MatchString(path) {
		return "", fmt.Errorf("%s is a Windows path, and this system is %s", path, runtime.GOOS)
	}
	path, err := expandHome(strings.ReplaceAll(path, `\`, "/"))
	if err != nil {
		return "", err
	}
	switch {
	case filepath.IsAbs(path):
	case strings.HasPrefix(path, "/"): // On Windows, the root of the folder's drive.
		path = filepath.VolumeName(folder) + path
	default:
		path = filepath.Join(folder, path)
	}
	return filepath.Abs(path)
}

// expandHome replaces the "~" of a leading "~/" with the user's home folder.
func expandHome(path string) (string, error) {
	if path != "~" && !strings.HasPrefix(path, "~/") && !strings.HasPrefix(path, `~\`) {
		return path, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		// A GUI may start us with an empty environment.
		account, accountErr := user.Current()
		if accountErr != nil {
			return "", fmt.Errorf("cannot expand the ~ in %s: %w", path, err)
		}
		home = account.HomeDir
	}
	return home + path[1:], nil
}
