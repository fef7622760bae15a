// Package panel puts the explorer's questions to a config's members, and gives their answers on one scale.
//
// The master is the judge, and has every core. The others are rivals, who propose moves and defend them.
package panel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/voters"
)

const (
	// hashMB is offered to a member whose config sets no Hash. What a walk teaches must stay there.
	hashMB = 128
	// faultLimit is how many searches in a row a member may fail before it sits out.
	faultLimit = 3
)

// ErrNobody ends the work when every member has failed.
var ErrNobody = errors.New("no member is left that can search this position")

// Setup says who sits on a panel.
type Setup struct {
	Config config.Config
	Start  roster.Starter
	// Notify shows the user a message. Any goroutine calls it.
	Notify func(message string)
	// Reference is the member in whose centipawns values are given; the master if it is empty.
	// Scale says what those mean, in case it is not in the config.
	Reference string
	Scale     voters.Scale
	// CountNodes has a search take one node for each microsecond of its effort, whatever the time.
	CountNodes bool
}

// Panel is a set of running members.
type Panel struct {
	setup  Setup
	cores  int
	scales *scale.Map
	// seats has the master first. Copies of it fill the cores that its threads cannot.
	seats, copies []*Seat
}

// Open starts the members and waits for them. It fails if none starts, or under strict if any does not.
func Open(ctx context.Context, setup Setup) (*Panel, error) {
	cfg := setup.Config
	if cfg.Rules == config.Unchecked {
		return nil, errors.New("a tree needs the rules of chess, and the config leaves them unchecked")
	}
	calibrations := roster.Calibrations(cfg)
	setup.Reference = cmp.Or(setup.Reference, cfg.Master)
	if _, present := calibrations[setup.Reference]; !present {
		calibrations[setup.Reference] = setup.Scale
	}
	p := &Panel{setup: setup, cores: cmp.Or(cfg.Threads, runtime.GOMAXPROCS(0)), scales: scale.NewMap(calibrations)}
	for _, entry := range cfg.Engines {
		if entry.Name == cfg.Master {
			p.seats = slices.Insert(p.seats, 0, p.start(entry, p.cores))
		} else {
			p.seats = append(p.seats, p.start(entry, max(p.cores/(len(cfg.Engines)-1), 1)))
		}
	}
	if err := p.await(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Panel) start(entry config.Engine, threads int) *Seat {
	offered := roster.Offered(p.setup.Config).
		With(member.Threads, strconv.Itoa(threads)).
		With(member.Hash, strconv.Itoa(hashMB)).
		With(member.ShowWDL, "true").
		With(member.OwnBook, "false")
	options := member.Options{Offered: offered}
	spec := roster.Spec(p.setup.Config, entry, p.setup.Start, p.setup.Notify)
	spec.Options = spec.Options.Without(member.MultiPV).Without(member.OwnBook)
	return &Seat{Name: entry.Name, panel: p, entry: entry, options: options, member: member.Start(spec, options)}
}

// await waits for the members, and leaves out those that do not start.
func (p *Panel) await(ctx context.Context) error {
	var faults []error
	p.seats = slices.DeleteFunc(p.seats, func(seat *Seat) bool {
		err := seat.member.AwaitReady(ctx)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s %w", seat.Name, err))
			seat.member.Close()
		}
		return err != nil
	})
	if ctx.Err() != nil || len(p.seats) == 0 || p.setup.Config.Strict && len(faults) > 0 {
		return cmp.Or(ctx.Err(), errors.Join(faults...))
	}
	if judge := p.seats[0]; !judge.declares(member.Threads) {
		for range p.cores - 1 {
			p.copies = append(p.copies, p.start(judge.entry, 1))
		}
	}
	return nil
}

// Close ends the members.
func (p *Panel) Close() {
	for _, seat := range slices.Concat(p.seats, p.copies) {
		seat.member.Close()
	}
}

// Forgive gives the members that have been sitting out another chance, for a new position.
func (p *Panel) Forgive() {
	for _, seat := range slices.Concat(p.seats, p.copies) {
		seat.faults.Store(0)
	}
}

// Forget has the members forget all that they have searched.
func (p *Panel) Forget(ctx context.Context) {
	for _, seat := range slices.Concat(p.seats, p.copies) {
		seat.member.NewGame()
		_ = seat.member.AwaitReady(ctx) // its next search reports the fault
	}
}

// Seats returns the members that take part, the judge first. If the master sits out, the next one judges.
func (p *Panel) Seats() []*Seat {
	return slices.DeleteFunc(slices.Clone(p.seats), (*Seat).Out)
}

// Judges returns the judge and its copies, which may search at once.
func (p *Panel) Judges() []*Seat {
	seats := p.Seats()
	if len(seats) == 0 || seats[0] != p.seats[0] {
		return seats[:min(len(seats), 1)]
	}
	return slices.DeleteFunc(append(seats[:1], p.copies...), (*Seat).Out)
}

// Reference returns the member in whose centipawns values are given, and what those mean.
func (p *Panel) Reference() (string, voters.Scale) {
	return p.setup.Reference, p.scales.Scale(p.setup.Reference)
}

// Meter measures how the members use this machine's processors from one moment on.
type Meter struct {
	panel *Panel
	since time.Time
	used  map[*Seat]time.Duration
}

// Meter starts a meter.
func (p *Panel) Meter() Meter {
	m := Meter{panel: p, since: time.Now(), used: map[*Seat]time.Duration{}}
	for _, seat := range slices.Concat(p.seats, p.copies) {
		m.used[seat] = seat.member.CPU()
	}
	return m
}

// Spare reports whether a rival may search unasked: it has used less than its part of a share of
// the cores, or cores stand idle. One on another machine uses none, and so always may.
func (m Meter) Spare(rival *Seat, share float64) bool {
	const busy = 0.75
	whole := float64(m.panel.cores) * float64(time.Since(m.since))
	if float64(rival.member.CPU()-m.used[rival]) < whole*share/float64(len(m.panel.seats)-1) {
		return true
	}
	var all time.Duration
	for seat, before := range m.used {
		all += seat.member.CPU() - before
	}
	return float64(all) < whole*busy
}
