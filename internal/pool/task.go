package pool

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// setupLimit is how long a hub or a cluster may take to make a task's first queue.
const setupLimit = 20 * time.Second

var errEnded = errors.New("the work on the pool has ended")

// Task is one command's work on a pool. Any goroutine may use it.
type Task struct {
	pool *Pool
	// going ends, with the cause, when the task does.
	going         context.Context
	end           context.CancelCauseFunc
	watcher       sync.WaitGroup
	subscriptions []*nats.Subscription

	mu   sync.Mutex
	call announcement
	// doubtful says that the queue may lack a job.
	doubtful bool
	jobs     map[string]*Job
	lastJob  int
	progress progress
}

// Begin calls for workers that can meet the terms. Progress counts their answers as units, such as "pairs".
// The task must be closed.
func (p *Pool) Begin(ctx context.Context, kind Kind, terms any, units string) (_ *Task, err error) {
	t := &Task{pool: p, call: announcement{Task: rand.Text(), Kind: kind}, jobs: map[string]*Job{}, progress: newProgress(p, units)}
	if t.call.Terms, err = json.Marshal(terms); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, setupLimit)
	defer cancel()
	if t.call.Queue, err = p.newQueue(ctx); err != nil {
		return nil, fmt.Errorf("the hub at %s makes no queue, for which it needs JetStream: %w", p.File.Address, err)
	}
	t.going, t.end = p.whileOpen(context.Background())
	if err := errors.Join(t.listen(presenceSubject, t.hearPresence), t.listen(reportsSubject, t.hearReport), t.announce()); err != nil {
		t.Close()
		return nil, err
	}
	t.watcher.Go(t.watch)
	return t, nil
}

// listen has the task hear messages about itself, under its lock.
func (t *Task) listen(subject string, hear func(from *peer, message *nats.Msg)) error {
	subscription, err := t.pool.conn.Subscribe(subject+t.call.Task, func(message *nats.Msg) {
		t.mu.Lock()
		defer t.mu.Unlock()
		// The hub itself answers a message that nobody hears.
		if name := senderOf(message); name != "" && t.going.Err() == nil {
			hear(t.progress.heardFrom(name), message)
		}
	})
	t.subscriptions = append(t.subscriptions, subscription)
	return err
}

func (t *Task) announce() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.pool.send("", tasksSubject, presenceSubject+t.call.Task, t.call)
}

func (t *Task) hearPresence(from *peer, message *nats.Msg) {
	said, err := read[presence](message)
	if theirs := protocolOf(message); theirs != Protocol {
		err = otherProtocol("it", theirs, "this command")
	}
	if err != nil {
		said = presence{Unfit: err.Error()}
	}
	t.progress.update(from, said)
}

// watch does what is due at each beat. Silence is counted in beats at which the hub answered,
// so that no worker is blamed for the time that this command was frozen or cut off.
func (t *Task) watch() {
	for pause(t.going, t.pool.Beat); t.going.Err() == nil; pause(t.going, t.pool.Beat) {
		err := t.keepQueue()
		_ = t.announce() // It has been sent before.
		if err != nil {
			continue
		}
		t.mu.Lock()
		for _, job := range t.jobs {
			job.beat()
		}
		t.progress.beat()
		t.mu.Unlock()
	}
}

// keepQueue puts all open jobs into a new queue, if the hub may have lost any.
func (t *Task) keepQueue() error {
	ctx, cancel := context.WithTimeout(t.going, silentBeats*t.pool.Beat/2)
	defer cancel()
	t.mu.Lock()
	old, doubtful := t.call.Queue, t.doubtful
	t.mu.Unlock()
	if kept, err := t.pool.hasQueue(ctx, old); err != nil || kept && !doubtful {
		return err
	}
	queue, err := t.pool.newQueue(ctx)
	if err != nil {
		return err
	}
	t.pool.dropQueue(old)
	t.mu.Lock()
	t.call.Queue, t.doubtful = queue, false
	jobs := slices.Collect(maps.Keys(t.jobs))
	t.mu.Unlock()
	t.enqueue(queue, jobs...)
	return nil
}

// enqueue does not try again after a failure, since a job that was in a queue twice would go back and forth between two workers.
func (t *Task) enqueue(queue string, jobs ...string) {
	for _, job := range jobs {
		if t.pool.enqueue(t.going, queue, job) != nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.doubtful = t.doubtful || queue == t.call.Queue
			return
		}
	}
}

// Close frees the workers, and tells the user what each has done.
func (t *Task) Close() {
	t.end(errEnded)
	t.watcher.Wait()
	for _, subscription := range t.subscriptions {
		_ = subscription.Unsubscribe() // It fails only if it has ended already.
	}
	t.mu.Lock()
	t.call.Ended = true
	t.progress.show()
	t.mu.Unlock()
	_ = t.announce()
	t.pool.dropQueue(t.call.Queue)
}
