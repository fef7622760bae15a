package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// maxLinks bounds a chain of symbolic links, as the system does.
const maxLinks = 40

// identity tells a regular file from all others, by whatever path it is reached.
// The zero value is that of a device or a pipe, which equals nothing.
type identity struct {
	// info is the file's or, if it does not exist yet, its folder's. Only then is there a name.
	info fs.FileInfo
	name string
}

// identify finds the identity of the file at path, or of the one that writing there would make.
func identify(path string) identity {
	info, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return regular(info, err)
	}
	folder, name := filepath.Split(follow(path))
	if info, err = os.Stat(folder + "."); err != nil {
		return identity{}
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		name = strings.ToLower(name)
	}
	return identity{info, name}
}

// statter is a stream that knows its file, as [os.File] does.
type statter interface {
	Stat() (fs.FileInfo, error)
}

// identifyStream finds the identity of the file to which a stream is redirected.
func identifyStream(stream any) identity {
	if file, ok := stream.(statter); ok {
		return regular(file.Stat())
	}
	return identity{}
}

func regular(info fs.FileInfo, err error) identity {
	if err != nil || !info.Mode().IsRegular() {
		return identity{}
	}
	return identity{info: info}
}

func (id identity) equals(other identity) bool {
	return id.info != nil && other.info != nil && id.name == other.name && os.SameFile(id.info, other.info)
}

// follow returns the path at which a chain of symbolic links ends, though nothing may be there yet.
// It cleans no path, since "link/.." need not be the folder that holds the link.
func follow(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}
