package files

import (
	"os"
	"runtime"
)

// Reserve keeps other runs from a file that this one will replace again and again, until release
// is called. If another has it, the error is [ErrBusy].
func Reserve(path string) (release func(), err error) {
	// A lock on the file itself would be lost when it is replaced.
	marker, err := os.OpenFile(follow(path)+".quorum-lock", os.O_RDWR|os.O_CREATE, fileMode)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	if err := claim(marker, path); err != nil {
		return nil, err
	}
	unfinished.Store(marker, func() {
		if runtime.GOOS == "windows" {
			_ = marker.Close() // There, an open file cannot be removed.
		}
		_ = os.Remove(marker.Name())
		_ = marker.Close()
	})
	return func() { undo(marker) }, nil
}
