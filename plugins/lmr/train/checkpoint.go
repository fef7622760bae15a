package train

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/quorum/quorum/plugins/lmr/internal/format"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

const maxCheckpointSize = 1 << 30

var checkpointFormat = format.Format{Name: "checkpoint", Magic: "QRM-CKPT", Version: 4, MaxSize: maxCheckpointSize}

// run is what a run must share with a checkpoint for its steps to mean the same.
type run struct {
	Shape    runShape
	Schedule runSchedule
	Start    runStart
}

// runShape is the part of a run that a checkpoint of any version holds.
type runShape struct {
	Width, BatchSize, Positions, Seed uint64
}

// runSchedule is the part that it holds from version 2.
type runSchedule struct {
	Epochs             uint64
	Rate, OutcomeShare float64
	// DataSum is a checksum of the positions, in the order of their files.
	DataSum uint32
}

// runStart is the part that it holds from version 3.
type runStart struct {
	KingBuckets uint32
	// FromSum is a checksum of the network that the run began with, or 0 for a random start.
	FromSum uint32
}

// differences names, by the command's flags, what was otherwise in a saved run.
func (r run) differences(saved run) (changes []string) {
	for _, setting := range []struct {
		flag     string
		was, now any
	}{
		{"--width", saved.Shape.Width, r.Shape.Width},
		{"--king-buckets", saved.Start.KingBuckets, r.Start.KingBuckets},
		{"--epochs", saved.Schedule.Epochs, r.Schedule.Epochs},
		{"--batch", saved.Shape.BatchSize, r.Shape.BatchSize},
		{"--rate", saved.Schedule.Rate, r.Schedule.Rate},
		{"--outcome", saved.Schedule.OutcomeShare, r.Schedule.OutcomeShare},
		{"--seed", saved.Shape.Seed, r.Shape.Seed},
	} {
		if setting.was != setting.now {
			changes = append(changes, fmt.Sprintf("%s %v, not %v", setting.flag, setting.was, setting.now))
		}
	}
	if saved.Start.FromSum != r.Start.FromSum {
		changes = append(changes, "another starting network (--from)")
	}
	if saved.Shape.Positions != r.Shape.Positions {
		return append(changes, fmt.Sprintf("data of %d training positions, not %d", saved.Shape.Positions, r.Shape.Positions))
	}
	if saved.Schedule.DataSum != r.Schedule.DataSum {
		return append(changes, "other data, or its files in another order")
	}
	return changes
}

// parts lists the state's numbers as a checkpoint of some version holds them.
func (a *adam) parts(version uint32) (parts [][]float32) {
	for _, m := range []*model{a.weights, a.means, a.squares} {
		parts = append(parts, m.pieceParts()...)
		if m.kingBuckets > 1 {
			parts = append(parts, m.rows(m.inputRows, nnue.PieceInputs))
		}
		if version > 3 {
			parts = append(append(parts, m.threatParts()...), m.rows(m.inputRows+firstThreatFamily, len(m.families)-firstThreatFamily))
		}
	}
	return parts
}

func (a *adam) save(path string, current run) error {
	body, err := binary.Append(make([]byte, 0, 3*4*len(a.weights.all)), binary.LittleEndian, current)
	body = binary.LittleEndian.AppendUint32(body, uint32(a.steps))
	for _, part := range a.parts(checkpointFormat.Version) {
		if err == nil {
			body, err = binary.Append(body, binary.LittleEndian, part)
		}
	}
	if err != nil {
		return err
	}
	return checkpointFormat.Save(path, body)
}

// checkpoint is a file whose head has been read.
type checkpoint struct {
	path    string
	version uint32
	run     run
	steps   uint32
	rest    []byte
}

// loadCheckpoint reads a checkpoint. If there is none, the error is fs.ErrNotExist.
func loadCheckpoint(path string) (c *checkpoint, err error) {
	c = &checkpoint{path: path, run: run{Start: runStart{KingBuckets: 1}}}
	if c.rest, c.version, err = checkpointFormat.Load(path); err != nil {
		return nil, err
	}
	head := []any{&c.run.Shape, &c.run.Schedule, &c.run.Start}
	for _, field := range append(head[:min(int(c.version), len(head))], &c.steps) {
		if err := c.decode(field); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *checkpoint) decode(field any) error {
	read, err := binary.Decode(c.rest, binary.LittleEndian, field)
	if err != nil {
		return fmt.Errorf("%s is cut short: %w", c.path, err)
	}
	c.rest = c.rest[read:]
	return nil
}

// restore takes up the state in a checkpoint.
func (a *adam) restore(saved *checkpoint, current run) error {
	if saved.version == 1 {
		saved.run.Schedule = current.Schedule // It must be taken on trust.
	}
	if changes := current.differences(saved.run); len(changes) > 0 {
		return errOtherRun(saved.path, strings.Join(changes, "; "))
	}
	a.steps = int(saved.steps)
	for _, part := range a.parts(saved.version) {
		if err := saved.decode(part); err != nil {
			return err
		}
	}
	return nil
}

// beganWithOtherBuiltIn reports whether a run from the built-in network finds the checkpoint of
// one that began with another: that of an earlier release, which is no longer to be had.
func (c *checkpoint) beganWithOtherBuiltIn(config FitConfig) bool {
	sum := c.run.Start.FromSum
	return config.From == BuiltIn && sum != 0 && sum != nnue.Default().Checksum()
}

func errOtherRun(path, difference string) error {
	return fmt.Errorf("%s is from a run with %s\nRepeat that run's command to resume it. To start afresh, delete the checkpoint or give another --out", path, difference)
}
