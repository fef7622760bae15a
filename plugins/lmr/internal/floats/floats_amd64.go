//go:build !purego

package floats

import "golang.org/x/sys/cpu"

var useSIMD = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func sumRowsSIMD(sum, matrix []float32, rows []uint16)

//go:noescape
func addToRowsSIMD(vector, matrix []float32, rows []uint16)

//go:noescape
func activateSIMD(values, weights []float32) float32

//go:noescape
func backpropagateSIMD(values, weights, weightSlopes []float32, slope float32)
