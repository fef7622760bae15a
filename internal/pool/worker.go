package pool

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"
)

// announcementsWaiting is how many announcements a worker can have yet to read.
const announcementsWaiting = 256

// Worker does jobs for any command on a pool.
type Worker struct {
	Name string
	// Cores is how many processors its jobs share.
	Cores    int
	Services map[Kind]Service
}

// Service gets a worker with so many cores ready for a task. An error says why it is not fit.
type Service func(ctx context.Context, terms json.RawMessage, cores int) (Work, error)

// Work is how a worker does a task's jobs.
type Work struct {
	// Cores is how many a job needs, if more than one.
	Cores int
	// Note, if set, ends the message that the worker has joined.
	Note string
	// NewSlot is called once for each job that can run at the same time.
	NewSlot func() Slot
	// Close, if set, is called once all slots are closed.
	Close func()
}

// Slot does one job after another, and may keep engines running between them.
type Slot interface {
	// Answer may be called with several of a job's questions at once. An error takes the worker off the task.
	Answer(ctx context.Context, question json.RawMessage) (answer any, err error)
	Close()
}

// Slots is how many jobs run at once on so many cores. A worker takes one even if it has too few.
func (w Work) Slots(cores int) int { return max(cores/max(w.Cores, 1), 1) }

// working is a worker on a pool.
type working struct {
	Worker
	pool  *Pool
	cores *semaphore.Weighted
	// shifts has the tasks that are being announced, and serving counts those that it takes jobs from.
	shifts  map[string]*shift
	serving atomic.Int64
	running sync.WaitGroup
}

// Serve does jobs until ctx ends, which is no error. It then gives back those that it has.
func (w Worker) Serve(ctx context.Context, p *Pool) error {
	announcements := make(chan *nats.Msg, announcementsWaiting)
	subscription, err := p.conn.ChanSubscribe(tasksSubject, announcements)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	at := &working{Worker: w, pool: p, cores: semaphore.NewWeighted(int64(w.Cores)), shifts: map[string]*shift{}}
	defer at.leave()

	beats := time.NewTicker(p.Beat)
	defer beats.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-p.open.Done():
			return context.Cause(p.open)
		case message := <-announcements:
			at.hear(ctx, message)
		case <-beats.C:
			at.beat()
		}
	}
}

func (w *working) hear(ctx context.Context, message *nats.Msg) {
	call, err := read[announcement](message)
	if theirs := protocolOf(message); theirs != Protocol {
		err = otherProtocol("the command", theirs, "this worker")
	}
	s := w.shifts[message.Reply]
	if s == nil {
		s = &shift{working: w, task: call.Task, presenceInbox: message.Reply}
		ctx, s.end = context.WithCancelCause(ctx)
		w.shifts[message.Reply] = s
		s.queue.Store(&call.Queue)
		if err != nil {
			s.refuse(err)
		} else if !call.Ended {
			w.running.Go(func() { s.run(ctx, call) })
		}
	}
	s.silence = 0
	s.queue.Store(&call.Queue)
	if call.Ended {
		w.forget(s)
		return
	}
	s.sendPresence()
}

// beat forgets the tasks whose commands have gone. While the hub is away, their jobs go on.
func (w *working) beat() {
	if !w.pool.conn.IsConnected() {
		return
	}
	for _, s := range w.shifts {
		if s.silence++; s.silence >= silentBeats {
			w.forget(s)
		}
	}
}

func (w *working) forget(s *shift) {
	s.end(context.Canceled)
	delete(w.shifts, s.presenceInbox)
}

func (w *working) leave() {
	for _, s := range w.shifts {
		s.end(context.Canceled)
	}
	w.running.Wait()
	for _, s := range w.shifts {
		s.setPresence(presence{Left: true})
	}
}

func (w *working) say(format string, args ...any) {
	w.pool.Say(plain(fmt.Sprintf(format, args...), maxReason))
}
