// Package e2e tests the built executable with real processes: engines, clients and an SSH server.
package e2e
