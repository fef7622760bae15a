package engine

import (
	"context"
	"fmt"
)

// Stateless is for embedding in an engine that has no options and keeps nothing between searches.
// It leaves only Identity and Search to write.
type Stateless struct{}

// SetOption refuses every option.
func (Stateless) SetOption(_ context.Context, name, _ string) error {
	return fmt.Errorf("there is no option %q", name)
}

// Ready returns at once.
func (Stateless) Ready(context.Context) error { return nil }

// NewGame has nothing to forget.
func (Stateless) NewGame(context.Context) error { return nil }

// Close has nothing to free.
func (Stateless) Close() error { return nil }
