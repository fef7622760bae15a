package host

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/uci"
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

// read passes the plugin's handshake on. Whatever else it prints goes to the log.
func (c *connection) read(p *process, handshake io.WriteCloser) {
	defer handshake.Close()
	for line := range p.lines(new(floodGate)) {
		version, isHandshake := readHandshake(line)
		switch word, _ := uci.Cut(line); {
		case c.shookHands, !isHandshake && word != "uciok":
			p.trace(Stderr, line)
		case !isHandshake:
			p.reject(errSpeaksUCI)
		case version != wire.Handshake.ProtocolVersion:
			p.reject(otherVersion(version))
		default:
			c.shookHands = true
			_, _ = io.WriteString(handshake, line+"\n")
		}
	}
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

// explain ends a plugin that could not be connected to, and says why. go-plugin's own account
// matters only once the handshake has been passed on to it.
func (c *connection) explain(err error) error {
	fate := c.process.awaitExit(errStopped)
	switch reason, _, _ := strings.Cut(err.Error(), "\n"); {
	case c.shookHands:
		return fmt.Errorf("cannot be reached after its handshake: %s; it %w", reason, fate)
	case errors.Is(fate, errStopped):
		return fmt.Errorf("answered neither as a plugin nor as a UCI engine: %s", reason)
	default:
		return fate
	}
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
