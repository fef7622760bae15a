package host

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/internal/wire"
)

// A program of one kind that is started as the other.
var (
	errSpeaksUCI = errors.New("is a UCI engine, not a plugin: list it under the key command, not plugin")
	errIsPlugin  = errors.New("is a plugin, not a UCI engine: " + listAsPlugin)
)

const listAsPlugin = "list it under the key plugin, not command"

// maxHandshake is the longest handshake, in bytes. With a certificate it is about a thousand.
const maxHandshake = 16 << 10

// handshakeLine matches how a plugin announces itself: go-plugin's version, ours, and then its address.
var handshakeLine = regexp.MustCompile(`^\s*\d+\|(\d+)\|(?:unix|tcp)\|`)

// readHandshake reports whether a line is a plugin's handshake, and which protocol it offers.
func readHandshake(line string) (version uint, found bool) {
	match := handshakeLine.FindStringSubmatch(line)
	if match == nil || len(line) > maxHandshake {
		return 0, false
	}
	n, err := strconv.ParseUint(match[1], 10, 32)
	return uint(n), err == nil
}

// otherVersion says what to do about a plugin of another protocol.
func otherVersion(version uint) error {
	own, remedy := wire.Handshake.ProtocolVersion, "upgrade Quorum"
	if version < own {
		remedy = "rebuild the plugin for this Quorum"
	}
	return fmt.Errorf("speaks plugin protocol %d, and this Quorum speaks %d: %s or, if it also speaks UCI, list it under the key command",
		version, own, remedy)
}

// explainRefusal adds the remedy if a program left because it runs only as a plugin.
// go-plugin and its kin say so on standard error.
func explainRefusal(p *process) error {
	p.mu.Lock()
	refused := p.cause == nil && strings.Contains(strings.ToLower(p.lastWords), "plugin")
	p.mu.Unlock()
	if refused {
		return fmt.Errorf("%w; if it is a plugin, %s", p.Err(), listAsPlugin)
	}
	return p.Err()
}
