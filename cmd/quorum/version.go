package main

import (
	"runtime/debug"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// release is set by the linker in a release build.
var release string

// version is the release, or else what the go command knew of the module: a tag, or a date and a commit.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		if number, known := strings.CutPrefix(info.Main.Version, "v"); known {
			return number
		}
	}
	return "dev"
}

// versioned is an engine of this executable, whose name ends with the version.
type versioned struct{ engine.Engine }

func (v versioned) Identity() engine.Identity {
	identity := v.Engine.Identity()
	identity.Name += " " + version()
	return identity
}
