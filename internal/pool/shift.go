package pool

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"
)

// glancesPerBeat is how often a worker that has several tasks looks for a job of each.
const glancesPerBeat = 10

// shift is a worker's part in one task.
type shift struct {
	*working
	task, presenceInbox string
	// end ends it, with the reason if the worker is at fault.
	end      context.CancelCauseFunc
	queue    atomic.Pointer[string]
	presence atomic.Pointer[presence]
	// silence counts the beats since the task was announced.
	silence int
}

// run gets ready, and then has each slot take jobs until ctx ends.
func (s *shift) run(ctx context.Context, call announcement) {
	service, known := s.Services[call.Kind]
	if !known {
		s.refuse(fmt.Errorf("it does no tasks of the kind %q", call.Kind))
		return
	}
	work, err := service(ctx, call.Terms, s.Cores)
	if err != nil {
		if ctx.Err() == nil {
			s.refuse(err)
		}
		return
	}
	if work.Close != nil {
		defer work.Close()
	}
	s.serving.Add(1)
	defer s.serving.Add(-1)
	s.say("working on %s, %d at a time%s", call.Kind, work.Slots(s.Cores), work.Note)
	s.setPresence(presence{Slots: work.Slots(s.Cores), Note: work.Note})

	var slots sync.WaitGroup
	for range work.Slots(s.Cores) {
		slots.Go(func() { s.fill(ctx, work) })
	}
	slots.Wait()
	if fault := context.Cause(ctx); !errors.Is(fault, context.Canceled) {
		s.refuse(fault)
		return
	}
	s.say("no longer working on %s", call.Kind)
}

func (s *shift) refuse(reason error) {
	s.say("takes no part in a task: %v", reason)
	s.setPresence(presence{Unfit: plain(reason.Error(), maxReason)})
}

func (s *shift) setPresence(now presence) {
	s.presence.Store(&now)
	s.sendPresence()
}

func (s *shift) sendPresence() {
	_ = s.pool.send(s.Name, s.presenceInbox, "", s.presence.Load()) // It is short.
}

// fill keeps one slot at work. It asks for a job only when it has the cores for it, for which the tasks take turns.
func (s *shift) fill(ctx context.Context, work Work) {
	slot := work.NewSlot()
	defer slot.Close()
	cores := int64(min(max(work.Cores, 1), s.Cores))
	var queue jetstream.Consumer
	for ctx.Err() == nil && s.cores.Acquire(ctx, cores) == nil {
		var job jetstream.Msg
		if queue = s.currentQueue(ctx, queue); queue != nil {
			job = s.next(ctx, queue)
		}
		if job != nil {
			s.hold(ctx, slot, job, queue.CachedInfo().Name)
		}
		s.cores.Release(cores)
		if job == nil {
			pause(ctx, s.pool.Beat/glancesPerBeat)
		}
	}
}

// currentQueue returns the queue that was announced last, or nil if the hub does not have it.
func (s *shift) currentQueue(ctx context.Context, known jetstream.Consumer) jetstream.Consumer {
	name := *s.queue.Load()
	if known != nil && known.CachedInfo().Name == name {
		return known
	}
	ctx, cancel := context.WithTimeout(ctx, silentBeats*s.pool.Beat)
	defer cancel()
	queue, _ := s.pool.stream.Consumer(ctx, streamName, name)
	return queue
}

// next returns a job, or nil if there is none just now. It waits for one only if no other task could use the cores.
func (s *shift) next(ctx context.Context, queue jetstream.Consumer) jetstream.Msg {
	wait := s.pool.Beat
	if s.serving.Load() > 1 {
		wait /= glancesPerBeat * glancesPerBeat
	}
	batch, err := queue.Fetch(1, jetstream.FetchMaxWait(wait))
	if err != nil {
		return nil
	}
	select {
	case job := <-batch.Messages():
		return job
	case <-ctx.Done():
		go giveBack(batch)
		return nil
	}
}

// giveBack returns a job that comes when the slot has closed.
func giveBack(batch jetstream.MessageBatch) {
	for job := range batch.Messages() {
		_ = job.Nak()
	}
}
