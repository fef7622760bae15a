//go:build standalone

package main

import "os"

// In a standalone build, which the Makefile makes for testers, "lmr" is the default command.
func init() {
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "lmr")
	}
}
