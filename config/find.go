package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	fileName     = "engines.toml"
	pathVariable = "QUORUM_CONFIG"
	exeSuffix    = ".exe"
)

// Find returns the absolute path of the config file to use, or "" if there is none.
//
// A file named by flag, or else by QUORUM_CONFIG, must exist. Without either it is the first of:
// <executable's name>.toml and engines.toml beside the executable, engines.toml in the
// working directory, and quorum/engines.toml in the user's config directory.
func Find(flag string) (path string, err error) {
	if named := cmp.Or(flag, os.Getenv(pathVariable)); named != "" {
		if path, err = resolve(named, "."); err == nil {
			_, err = os.Stat(path)
		}
		switch {
		case err == nil:
			return path, nil
		case flag == "":
			return "", fmt.Errorf("cannot read the config that %s names: %w", pathVariable, err)
		default:
			return "", fmt.Errorf("cannot read the config: %w", err)
		}
	}

	for _, place := range usualPlaces() {
		// A link that leads nowhere was still meant as the config: Load will say what is wrong with it.
		if _, err := os.Lstat(place); err == nil {
			return filepath.Abs(place)
		}
	}
	return "", nil
}

func usualPlaces() []string {
	var places []string
	if self, err := os.Executable(); err == nil {
		if strings.EqualFold(filepath.Ext(self), exeSuffix) {
			self = self[:len(self)-len(exeSuffix)]
		}
		places = append(places, self+".toml", filepath.Join(filepath.Dir(self), fileName))
	}
	places = append(places, fileName)
	if folder, err := os.UserConfigDir(); err == nil {
		places = append(places, filepath.Join(folder, "quorum", fileName))
	}
	return places
}
