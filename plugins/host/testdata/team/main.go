// Team is a plugin whose searches answer, when stopped, with its process and their session.
// With any argument, they cannot be stopped.
package main

import (
	"context"
	"log"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/quorum/quorum/plugins"
	"github.com/quorum/quorum/plugins/engine"
)

type member struct {
	engine.Stateless
	session int
}

func (member) Identity() engine.Identity { return engine.Identity{Name: "Team"} }

func (m member) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	if len(os.Args) > 1 {
		ctx = context.WithoutCancel(ctx)
	}
	req.Report(engine.Info{Depth: 1})
	<-ctx.Done()
	return engine.Result{Move: engine.Move(strconv.Itoa(os.Getpid())), Ponder: engine.Move(strconv.Itoa(m.session))}, nil
}

func main() {
	var sessions atomic.Int32
	if err := plugins.ServeTeam(func() engine.Engine { return member{session: int(sessions.Add(1))} }); err != nil {
		log.Fatal(err)
	}
}
