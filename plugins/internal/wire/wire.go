// Package wire is the gRPC protocol between Quorum and a plugin, as quorum_engine.proto defines it.
package wire

//go:generate go run github.com/bufbuild/buf/cmd/buf@v1.75.0 generate

import (
	"context"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

// Handshake is how a plugin knows that Quorum started it, and which protocol both speak.
var Handshake = plugin.HandshakeConfig{
	ProtocolVersion:  1,
	MagicCookieKey:   "QUORUM_PLUGIN",
	MagicCookieValue: "engine",
}

// PluginName is the one thing that a plugin dispenses.
const PluginName = "engine"

// WindowSize is gRPC's flow-control window, in bytes. Fixing it turns off the pings that would
// measure a better one, which double the traffic of a stream of small messages.
const WindowSize = 1 << 20

// PluginSet tells go-plugin about the protocol. A host passes a nil server.
func PluginSet(server EngineServer) plugin.PluginSet {
	return plugin.PluginSet{PluginName: enginePlugin{server: server}}
}

type enginePlugin struct {
	plugin.NetRPCUnsupportedPlugin
	server EngineServer
}

func (p enginePlugin) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	RegisterEngineServer(server, p.server)
	return nil
}

func (enginePlugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return NewEngineClient(conn), nil
}
