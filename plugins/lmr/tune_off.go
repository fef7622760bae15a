//go:build !tune

package lmr

// tuningSettings is empty unless the build has the tag "tune".
func tuningSettings() []setting { return nil }
