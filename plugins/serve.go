// Package plugins turns an [engine.Engine] into a Quorum plugin.
//
//	func main() {
//		if err := plugins.Serve(myEngine{}); err != nil {
//			log.Fatal(err)
//		}
//	}
package plugins

import (
	"context"
	"io"
	"os"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/internal/wire"
)

// Serve runs e until its host has finished with it, and closes it. The program should then exit.
//
// Started by Quorum as a plugin, it speaks gRPC. Started in any other way, it speaks plain UCI.
func Serve(e engine.Engine) error {
	if !startedAsPlugin() {
		return uci.Frontend{Engine: e}.Serve(context.Background(), os.Stdin, uci.NewOutput(os.Stdout, nil))
	}
	serveSessions(func(context.Context) engine.Engine { return e })
	return e.Close()
}

// ServeTeam is [Serve] for a plugin that holds several members in one process. It calls join for
// each session that the host opens, perhaps for several at once, and closes that engine when the
// session ends.
func ServeTeam(join func() engine.Engine) error {
	if !startedAsPlugin() {
		return Serve(join())
	}
	var closing errgroup.Group
	serveSessions(func(session context.Context) engine.Engine {
		e := join()
		closing.Go(func() error {
			<-session.Done()
			return e.Close()
		})
		return e
	})
	return closing.Wait()
}

func startedAsPlugin() bool {
	return os.Getenv(wire.Handshake.MagicCookieKey) == wire.Handshake.MagicCookieValue
}

// serveSessions speaks gRPC until the host has finished.
func serveSessions(engineFor func(session context.Context) engine.Engine) {
	serving, end := context.WithCancel(context.Background())
	defer end()
	go func() {
		// The input means nothing, but ends exactly when the host is gone.
		_, _ = io.Copy(io.Discard, os.Stdin)
		end()
	}()
	go func() {
		plugin.Serve(&plugin.ServeConfig{
			HandshakeConfig: wire.Handshake,
			Plugins:         wire.PluginSet(&server{engineFor: engineFor, serving: serving}),
			GRPCServer:      newGRPCServer,
			Logger:          hclog.NewNullLogger(),
		})
		end()
	}()
	<-serving.Done()
}

func newGRPCServer(options []grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(options, grpc.StaticStreamWindowSize(wire.WindowSize), grpc.StaticConnWindowSize(wire.WindowSize))...)
}
