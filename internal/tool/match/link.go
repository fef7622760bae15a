package match

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/proxy"
)

const (
	// A pair whose link drops is played again, after a pause that doubles each time.
	maxReplays       = 5
	firstReplayPause = time.Second

	// sshFailure is the status with which ssh reports a failure of its own. Any other is the engine's.
	sshFailure = 255
)

// sshComplaint matches what ssh says of a lost connection. It shows an ssh inside a wrapper script.
var sshComplaint = regexp.MustCompile(`ssh: |client_loop: |kex_exchange_identification: |Connection (to \S+ )?(closed|reset) by|server \S+ not responding`)

// droppedLink is a fault of the connection to a remote engine. It says nothing of the engine's strength.
type droppedLink struct{ error }

// blameLink returns a fault as a [droppedLink] if the connection caused it, and otherwise as it is.
func (s *Side) blameLink(fault error) error {
	failed, _ := errors.AsType[proxy.MemberError](fault)
	remote := slices.Contains(s.remoteMembers, failed.Member)
	exit, exited := errors.AsType[*exec.ExitError](fault)
	switch {
	case remote && errors.Is(fault, member.ErrHung): // A link that is cut in silence looks like this.
	case remote && exited && (exit.ExitCode() == sshFailure || !exit.Exited()):
	case exited && exit.ExitCode() == sshFailure && sshComplaint.MatchString(fault.Error()):
	default:
		return fault
	}
	return droppedLink{fault}
}

func isDroppedLink(err error) bool {
	return errors.As(err, new(droppedLink))
}
