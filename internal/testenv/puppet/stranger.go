package main

import (
	"github.com/hashicorp/go-plugin"
)

// serveStranger is a plugin that was built with go-plugin alone, for some version of the protocol.
// It shakes hands, but has no engine and speaks no UCI.
func serveStranger(version uint) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: plugin.HandshakeConfig{ProtocolVersion: version, MagicCookieKey: "QUORUM_PLUGIN", MagicCookieValue: "engine"},
		Plugins:         plugin.PluginSet{},
		GRPCServer:      plugin.DefaultGRPCServer,
	})
}
