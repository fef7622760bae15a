package member

import (
	"errors"
	"time"
)

// What a process may offer beyond the contract. Those of package host offer all that suits their kind.
type (
	mortal interface {
		Exited() <-chan struct{}
		Err() error
	}
	metered interface {
		CPU() time.Duration
	}
	// A uciBinary has only lines of text, with which to take an option and to refuse one.
	uciBinary interface {
		SetUnlistedOption(name, value string) error
		OnError(hear func(line string))
	}
)

// exited is closed when a process ends by itself, which one that is not mortal never does.
func exited(process Process) <-chan struct{} {
	if p, ok := process.(mortal); ok {
		return p.Exited()
	}
	return nil
}

// exitError says why a process ended, or is nil while it runs.
func exitError(process Process) error {
	if p, ok := process.(mortal); ok {
		return p.Err()
	}
	return nil
}

func cpu(process Process) time.Duration {
	if p, ok := process.(metered); ok {
		return p.CPU()
	}
	return 0
}

func setUnlisted(process Process, setting Setting) error {
	if p, ok := process.(uciBinary); ok {
		return p.SetUnlistedOption(setting.Name, setting.Value)
	}
	return errors.New("only a UCI executable takes unlisted options")
}
