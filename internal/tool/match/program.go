package match

import (
	"fmt"
	"os"

	"github.com/quorum/quorum/internal/files"
)

// program is an executable, a script or a book as it was when the match began.
type program struct {
	path   string
	digest string
	info   os.FileInfo
}

func identifyProgram(path string) (program, error) {
	// It is looked at before it is read, so that a change in between shows later.
	info, statErr := os.Stat(path)
	digest, err := files.Digest(path)
	if err != nil {
		return program{}, err
	}
	return program{path: path, digest: digest, info: info}, statErr
}

// checkUnchanged keeps a rebuilt engine from taking the old one's place when a side restarts.
func (p program) checkUnchanged() error {
	if info, err := os.Stat(p.path); err == nil && info.Size() == p.info.Size() && info.ModTime().Equal(p.info.ModTime()) {
		return nil
	}
	now, err := identifyProgram(p.path)
	if err == nil && now.digest != p.digest {
		return fmt.Errorf("%s has changed since the match began", p.path)
	}
	return err
}
