package nnue

import (
	"fmt"
	"slices"
)

// A network's width, the length of an accumulator, is a multiple of WidthStep up to MaxWidth.
const (
	WidthStep = 64
	MaxWidth  = 2048
)

// MaxKingBuckets is the most sets of rows that a network has.
const MaxKingBuckets = 8

// KingLayout gives the bucket, or set of rows, that a side uses with its king on each square of
// files a to d: a1 to d1, then a2 to d2, and so on. The zero value has one bucket.
type KingLayout [squares / 2]uint8

// NewKingLayout is the layout with 1 to MaxKingBuckets buckets. Each splits one bucket of the
// layout before it, so a network can gain buckets and score as it did.
func NewKingLayout(buckets int) KingLayout {
	layout := KingLayout{
		7, 0, 5, 2,
		3, 3, 6, 6,
		1, 1, 1, 1,
		4, 4, 4, 4,
		4, 4, 4, 4,
		4, 4, 4, 4,
		4, 4, 4, 4,
		4, 4, 4, 4,
	}
	splitFrom := [MaxKingBuckets]uint8{1: 0, 2: 0, 3: 0, 4: 1, 5: 2, 6: 2, 7: 0}
	for i := range layout {
		for int(layout[i]) >= max(buckets, 1) {
			layout[i] = splitFrom[layout[i]]
		}
	}
	return layout
}

// Buckets counts the layout's buckets.
func (k *KingLayout) Buckets() int { return int(slices.Max(k[:])) + 1 }

// Shape is all of a network but its weights.
type Shape struct {
	Width int
	Kings KingLayout
}

// Check says why no network can have this shape.
func (s Shape) Check() error {
	if s.Width <= 0 || s.Width > MaxWidth || s.Width%WidthStep != 0 {
		return fmt.Errorf("a network's width is a multiple of %d up to %d, not %d", WidthStep, MaxWidth, s.Width)
	}
	if s.Kings.Buckets() > MaxKingBuckets {
		return fmt.Errorf("a network has at most %d king buckets, not %d", MaxKingBuckets, s.Kings.Buckets())
	}
	return nil
}

// WeightCount is the number of weights in a network of this shape, biases included.
func (s Shape) WeightCount() int {
	return (s.Kings.Buckets()*PieceInputs+1+Buckets*sides+Planes*PlaneInputs)*s.Width + Buckets
}
