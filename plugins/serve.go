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
	"google.golang.org/grpc"

	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/internal/wire"
)

// Serve runs e until its host has finished with it, and closes it. The program should then exit.
//
// Started by Quorum, it speaks gRPC, and nothing may be printed to standard output before the
// call. Started by anyone else, it speaks plain UCI.
func Serve(e engine.Engine) error {
	if os.Getenv(wire.Handshake.MagicCookieKey) != wire.Handshake.MagicCookieValue {
		return uci.Frontend{Engine: e}.Serve(context.Background(), os.Stdin, uci.NewOutput(os.Stdout, nil))
	}

	ended := make(chan struct{}, 2)
	go func() {
		// The host never writes here, so the input ends exactly when the host is gone.
		_, _ = io.Copy(io.Discard, os.Stdin)
		ended <- struct{}{}
	}()
	go func() {
		plugin.Serve(&plugin.ServeConfig{
			HandshakeConfig: wire.Handshake,
			Plugins:         wire.PluginSet(&server{engine: e}),
			GRPCServer:      newGRPCServer,
			Logger:          hclog.NewNullLogger(),
		})
		ended <- struct{}{}
	}()
	<-ended
	return e.Close()
}

func newGRPCServer(options []grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(options, grpc.StaticStreamWindowSize(wire.WindowSize), grpc.StaticConnWindowSize(wire.WindowSize))...)
}
