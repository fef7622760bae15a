package host

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/hashicorp/go-plugin"
)

// verifyChecksum holds a file to its SHA-256, unless want is empty.
func verifyChecksum(path, want string) error {
	if want == "" {
		return nil
	}
	checksum, err := hex.DecodeString(want)
	if err != nil {
		return fmt.Errorf("sha256: %w", err)
	}
	hash := sha256.New()
	matches, err := (&plugin.SecureConfig{Checksum: checksum, Hash: hash}).Check(path)
	if err == nil && !matches {
		err = fmt.Errorf("%s has the sha256 %x, not %s: restore the file or, if you trust this one, put its checksum in the key sha256", path, hash.Sum(nil), want)
	}
	return err
}
