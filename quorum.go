// Package quorum holds the default committee, for the executable in cmd/quorum to embed.
//
// Quorum is a UCI chess engine that is a committee of engines. Package proxy is the committee,
// package voters has its policies, and package plugins is for those who write a member.
package quorum

import _ "embed"

//go:embed engines.toml
var defaultConfig string

// DefaultConfig returns the text of the engines.toml that is used when no other is found.
func DefaultConfig() []byte {
	return []byte(defaultConfig)
}
