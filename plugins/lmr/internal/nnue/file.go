package nnue

import (
	_ "embed" // for the default network
	"encoding/binary"
	"fmt"
	"sync"
	"unsafe"

	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

// The file's body is the width, the king layout (from version 2), the 16-bit weights and those of
// the threats (from version 3; in an earlier network they are zero).
const (
	wordSize    = 2
	maxFileSize = 64 << 20
)

var fileFormat = format.Format{Name: "network", Magic: "QRM-NNUE", Version: 3, MaxSize: maxFileSize}

//go:embed default.nnue
var defaultFile []byte

var defaultNetwork = sync.OnceValue(func() *Network {
	body, version, err := fileFormat.Unwrap(defaultFile)
	var n *Network
	if err == nil {
		n, err = decode(body, version)
	}
	if err != nil {
		panic("the network built into this program is unusable: " + err.Error())
	}
	return n
})

// Default returns the network that is built into the program.
func Default() *Network { return defaultNetwork() }

// Load reads a network file, or says what is wrong with it.
func Load(path string) (*Network, error) {
	body, version, err := fileFormat.Load(path)
	if err != nil {
		return nil, err
	}
	n, err := decode(body, version)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

func decode(body []byte, version uint32) (*Network, error) {
	var shape Shape
	if len(body) >= wordSize {
		shape.Width, body = int(binary.LittleEndian.Uint16(body)), body[wordSize:]
	}
	if version > 1 {
		body = body[copy(shape.Kings[:], body):]
	}
	if err := shape.Check(); err != nil {
		return nil, err
	}
	threats := Planes * PlaneInputs * shape.Width
	want := (shape.WeightCount() - threats) * wordSize
	if version > 2 {
		want += threats
	}
	if len(body) != want {
		return nil, fmt.Errorf("a network of width %d has %d bytes of weights for its king buckets, not %d", shape.Width, want, len(body))
	}
	n := newNetwork(shape)
	for _, l := range n.layers() {
		limit := int16(l.limit())
		for i := range l.weights {
			w := int16(binary.LittleEndian.Uint16(body[i*wordSize:]))
			if w < -limit || w > limit {
				return nil, fmt.Errorf("the weight %d is beyond its limit of ±%d", w, limit)
			}
			l.weights[i] = w
		}
		body = body[len(l.weights)*wordSize:]
	}
	for _, plane := range n.threatWeights() {
		body = body[copy(bytesOf(plane), body):]
	}
	return n, nil
}

func bytesOf(weights []int8) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&weights[0])), len(weights))
}

func (n *Network) encode() []byte {
	body := n.encodeWithoutThreats()
	for _, plane := range n.threatWeights() {
		body = append(body, bytesOf(plane)...)
	}
	return body
}

func (n *Network) encodeWithoutThreats() []byte {
	body := append(binary.LittleEndian.AppendUint16(nil, uint16(n.width)), n.kings[:]...)
	for _, l := range n.layers() {
		for _, w := range l.weights {
			body = binary.LittleEndian.AppendUint16(body, uint16(w))
		}
	}
	return body
}

// Save writes the network to a file that Load reads.
func (n *Network) Save(path string) error { return fileFormat.Save(path, n.encode()) }

// Checksum tells one network from another, whichever version of the file it came from.
func (n *Network) Checksum() uint32 {
	return binary.LittleEndian.Uint32(format.Checksum(n.encodeWithoutThreats()))
}
