// Package games knows where systems install chess engines, apart from PATH.
package games

import "runtime"

// Folders lists the system's games folders. Debian leaves them off root's PATH,
// and a GUI that macOS starts does not have Homebrew's folders on its own.
func Folders() []string {
	switch runtime.GOOS {
	case "windows":
		return nil
	case "darwin":
		return []string{"/opt/homebrew/bin", "/usr/local/bin"}
	default:
		return []string{"/usr/local/games", "/usr/games"}
	}
}
