package pool

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamName = "QUORUM"
	// clusterReplicas is how many servers of a cluster keep the queues.
	clusterReplicas = 3
	// abandoned is how long the hub keeps a queue that no worker asks for a job.
	abandoned = 5 * time.Minute
	// maxSlots is how many of the workers' slots can wait for a task's jobs.
	maxSlots = 100_000
)

// newQueue makes a queue, and returns its name. A queue is a consumer of the one stream, which keeps a
// job only while its consumer exists. So a command that is killed leaves nothing behind.
func (p *Pool) newQueue(ctx context.Context) (string, error) {
	stream := jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobsSubject + "*"},
		Retention: jetstream.InterestPolicy, Storage: jetstream.MemoryStorage,
	}
	if p.conn.ConnectedClusterName() != "" {
		stream.Replicas = clusterReplicas
	}
	if _, err := p.stream.CreateStream(ctx, stream); err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return "", err
	}
	name := rand.Text()
	_, err := p.stream.CreateConsumer(ctx, streamName, jetstream.ConsumerConfig{
		Durable: name, FilterSubject: jobsSubject + name, InactiveThreshold: abandoned,
		AckWait: leaseBeats * p.Beat, MaxAckPending: -1, MaxWaiting: maxSlots,
	})
	return name, err
}

// hasQueue reports whether the hub still has a queue. It fails if the hub does not say.
func (p *Pool) hasQueue(ctx context.Context, name string) (bool, error) {
	_, err := p.stream.Consumer(ctx, streamName, name)
	if errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
		return false, nil
	}
	return err == nil, err
}

// dropQueue deletes a queue now, if the hub can be reached.
func (p *Pool) dropQueue(name string) {
	ctx, cancel := context.WithTimeout(p.open, p.Beat)
	defer cancel()
	_ = p.stream.DeleteConsumer(ctx, streamName, name)
}

func (p *Pool) enqueue(ctx context.Context, queue, job string) error {
	ctx, cancel := context.WithTimeout(ctx, silentBeats*p.Beat)
	defer cancel()
	_, err := p.stream.Publish(ctx, jobsSubject+queue, []byte(job))
	return err
}
