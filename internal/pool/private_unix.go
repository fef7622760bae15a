//go:build unix

package pool

import "os"

// isExposed reports whether anyone but its owner may read a file.
func isExposed(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o044 != 0
}

func makePrivate(path string) error { return os.Chmod(path, 0o600) }
