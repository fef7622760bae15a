package train

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

const maxCheckpointSize = 32 << 20

var checkpointFormat = format.Format{Name: "checkpoint", Magic: "QRM-CKPT", Version: 1, MaxSize: maxCheckpointSize}

// runShape is what a run must share with a checkpoint for its steps to mean the same.
type runShape struct {
	Width, BatchSize, Positions, Seed uint64
}

func (s runShape) String() string {
	return fmt.Sprintf("width %d, batches of %d, %d training positions and seed %d", s.Width, s.BatchSize, s.Positions, s.Seed)
}

// checkpointHead starts a checkpoint's body. The weights and both running means follow.
type checkpointHead struct {
	Shape runShape
	Steps uint32
}

func (a *adam) save(path string, shape runShape) error {
	body, err := binary.Append(nil, binary.LittleEndian, checkpointHead{shape, uint32(a.steps)})
	if err != nil {
		return err
	}
	if body, err = binary.Append(body, binary.LittleEndian, slices.Concat(a.weights.all, a.means, a.squares)); err != nil {
		return err
	}
	return checkpointFormat.Save(path, body)
}

// restore takes up the state in a checkpoint, if there is one.
func (a *adam) restore(path string, shape runShape) error {
	body, err := checkpointFormat.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var head checkpointHead
	read, err := binary.Decode(body, binary.LittleEndian, &head)
	if err != nil {
		return fmt.Errorf("%s is cut short: %w", path, err)
	}
	if head.Shape != shape {
		return fmt.Errorf("%s is from a run with %v, but this one has %v; delete it to start afresh", path, head.Shape, shape)
	}
	for _, values := range [][]float32{a.weights.all, a.means, a.squares} {
		body = body[read:]
		if read, err = binary.Decode(body, binary.LittleEndian, values); err != nil {
			return fmt.Errorf("%s is cut short: %w", path, err)
		}
	}
	a.steps = int(head.Steps)
	return nil
}
