//go:build purego || !amd64

package floats

const useSIMD = false

var (
	sumRowsSIMD       = sumRowsGo
	addToRowsSIMD     = addToRowsGo
	activateSIMD      = activateGo
	backpropagateSIMD = backpropagateGo
)
