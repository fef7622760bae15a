package match

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
)

// program is an executable, a script or a book as it was when the match began.
type program struct {
	path   string
	digest string
	info   os.FileInfo
}

func identifyProgram(path string) (program, error) {
	file, err := os.Open(path)
	if err != nil {
		return program{}, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return program{}, err
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return program{}, err
	}
	return program{path: path, digest: fmt.Sprintf("%x", hash.Sum(nil)), info: info}, nil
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
