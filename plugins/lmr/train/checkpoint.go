package train

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

const maxCheckpointSize = 256 << 20

var checkpointFormat = format.Format{Name: "checkpoint", Magic: "QRM-CKPT", Version: 3, MaxSize: maxCheckpointSize}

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

func (a *adam) save(path string, current run) (err error) {
	var body []byte
	for _, field := range []any{current, uint32(a.steps), a.weights.all, a.means.all, a.squares.all} {
		if body, err = binary.Append(body, binary.LittleEndian, field); err != nil {
			return err
		}
	}
	return checkpointFormat.Save(path, body)
}

// restore takes up the state in a checkpoint, if there is one.
func (a *adam) restore(path string, current run) error {
	body, version, err := checkpointFormat.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	decode := func(fields ...any) error {
		for _, field := range fields {
			read, err := binary.Decode(body, binary.LittleEndian, field)
			if err != nil {
				return fmt.Errorf("%s is cut short: %w", path, err)
			}
			body = body[read:]
		}
		return nil
	}

	saved, steps := current, uint32(0)
	saved.Start = runStart{KingBuckets: 1}
	switch version {
	case 1:
		err = decode(&saved.Shape, &steps) // Its schedule must be taken on trust.
	case 2:
		err = decode(&saved.Shape, &saved.Schedule, &steps)
	default:
		err = decode(&saved, &steps)
	}
	if err != nil {
		return err
	}
	if changes := current.differences(saved); len(changes) > 0 {
		return errOtherRun(path, strings.Join(changes, "; "))
	}
	a.steps = int(steps)
	return decode(a.weights.all, a.means.all, a.squares.all)
}

func errOtherRun(path, difference string) error {
	return fmt.Errorf("%s is from a run with %s\nRepeat that run's command to resume it. To start afresh, delete the checkpoint or give another --out", path, difference)
}
