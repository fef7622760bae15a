package host

import (
	"context"
	"sync"
)

// Team is members that share one process of a plugin, which must give each session an engine of
// its own, as plugins.ServeTeam does. The zero value is ready, and is safe for concurrent use.
type Team struct {
	mu         sync.Mutex
	connection *connection
}

// Join opens a new session, traced by the command's Tracer. If the team has no live process, it
// first starts one with that command. The end of ctx abandons the start.
//
// Closing the member ends only its session, and closing the last ends the process. A member that
// does not leave at once kills the process, and so the others, who may then join again.
// A member's CPU is its part of the process's, by its Threads and the time that it searched.
func (t *Team) Join(ctx context.Context, command Command) (Member, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.connection != nil && t.connection.process.Err() == nil {
		member, err := openSession(ctx, t.connection, command.Tracer)
		if err == nil || ctx.Err() != nil {
			return member, err
		}
		// The process was on its way out.
	}
	connection, err := connect(ctx, command)
	if err != nil {
		return nil, err
	}
	t.connection = connection
	return openSession(ctx, connection, command.Tracer)
}
