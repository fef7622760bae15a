package syzygy

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// A file's checksum is CityHash 1.0.3, by Geoff Pike and Jyrki Alakuijala: the 128-bit hash of the
// 256-bit CRC hashes of each 16 MiB. Go's libraries have other versions, which give other values.
// Here are its formulas for a file of one such stretch.
const (
	cityK0   = 0xc3a5c85c97cb3127
	cityK1   = 0xb492b66fbe98f273
	cityK3   = 0xc949d7c7509e6557
	cityPair = 0x9ddfea08eb382d69

	cityLanes = 5
	cityStep  = 8 * cityLanes // bytes
	cityRound = 6 * cityStep
)

// checksumOf returns what should follow body, which has at most 16 MiB.
func checksumOf(body []byte) (sum [checksumSize]byte) {
	h := hash256(body)
	a, b := fold((h[0]^cityK3)*cityK1)*cityK1, h[1]
	tail := blend(h[2], bits.RotateLeft64(h[3]+16, -16)) ^ h[3]
	a, b = blend(a, b*cityK1+tail), blend(fold(a+h[2]), b)
	binary.LittleEndian.PutUint64(sum[:], a^b)
	binary.LittleEndian.PutUint64(sum[8:], blend(b, a))
	return sum
}

func fold(x uint64) uint64 { return x ^ x>>47 }

func blend(x, y uint64) uint64 { return fold((y^fold((x^y)*cityPair))*cityPair) * cityPair }

// hash256 stirs the data into a ring of six words, and takes a CRC of all that five of them held.
func hash256(data []byte) (h [4]uint64) {
	var seeds [cityLanes]uint32
	if len(data) < cityRound {
		seeds[0] = ^uint32(len(data))
		data = append(make([]byte, 0, cityRound), data...)[:cityRound]
	}
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(data[at:]) }
	size := uint64(len(data))
	h[0], h[1] = blend(word(96)+cityK0, size), word(120)*cityK0+size
	ring := [...]uint64{word(56) + cityK0, word(96) + cityK0, h[0], h[1], word(184) + uint64(seeds[0]), h[0] + h[1]}

	var history [cityLanes][]byte
	for lane := range history {
		history[lane] = make([]byte, 0, len(data)/cityLanes+8)
	}
	for at := 0; at < len(data); at += cityStep {
		factor, twist := uint64(cityK0), 0
		if at/cityStep%2 == 0 && at/cityRound < len(data)/cityRound {
			factor, twist = 1, 1
		}
		first, from := ring[0], min(at, len(data)-cityStep)
		for lane, turn := range [cityLanes]int{41, 27, 41, 33, 25} {
			ring[lane] = bits.RotateLeft64(ring[lane+1], -(turn^twist))*factor + word(from+8*lane)
			history[lane] = binary.LittleEndian.AppendUint64(history[lane], ring[lane])
		}
		ring[cityLanes] = first
	}
	var crc [cityLanes]uint64
	for lane := range crc {
		crc[lane] = uint64(^crc32.Update(^seeds[lane], crc32.MakeTable(crc32.Castagnoli), history[lane]))
	}

	low, high := crc[2]+crc[1]<<32, crc[4]+crc[3]<<32
	a, b, c := blend(ring[0], high), ring[1]+low, blend(ring[2], crc[0])+crc[3]
	x := blend(a, blend(ring[3], ring[4]+h[0])) + high + ring[4]
	y := blend(high+ring[4], crc[3]+blend(low, ring[5])) + c
	h[0] = x + y + blend(b, c) + a + low
	a = fold((a+y)*cityK0)*cityK0 + b
	h[1] += a + h[0]
	a = fold(a*cityK0)*cityK0 + c
	h[2] = a + h[1]
	h[3] = fold((a+x)*cityK0)*cityK0 + h[2]
	return h
}
