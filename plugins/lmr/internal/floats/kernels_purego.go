//go:build purego || !amd64

package floats

var (
	forward  = forwardGo
	backward = backwardGo
	gather   = gatherGo
	drain    = drainGo
	round    = roundGo
	update   = updateGo
)
