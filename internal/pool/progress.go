package pool

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

const (
	// The workers are shown after firstShowing beats, and then after every showEvery.
	firstShowing, showEvery = 10, 60
	// waitingBeats is how long a task has no fit worker before the user is told.
	waitingBeats = 2
)

// peer is what a command knows of a worker.
type peer struct {
	name string
	said presence
	// refused is why its answers are no longer taken.
	refused string
	answers int
	// began is when it first had slots, and heard when it last spoke. Silence counts the beats since.
	began, heard time.Time
	silence      int
}

func (p *peer) gone() bool { return p.said.Left || p.silence >= silentBeats }

func (p *peer) unfit() bool { return p.said.Unfit != "" || p.refused != "" }

// progress tells the user of a task's workers. The task's lock guards it.
type progress struct {
	pool  *Pool
	units string
	peers map[string]*peer
	// beats counts all of them, and waited those in a row without a fit worker.
	beats, waited int
}

func newProgress(p *Pool, units string) progress {
	return progress{pool: p, units: units, peers: map[string]*peer{}}
}

func (p *progress) say(worker *peer, format string, args ...any) {
	p.pool.Say("worker " + worker.name + " " + fmt.Sprintf(format, args...))
}

func (p *progress) heardFrom(name string) *peer {
	worker := p.peers[name]
	if worker == nil {
		worker = &peer{name: name}
		p.peers[name] = worker
	}
	if worker.silence >= silentBeats && !worker.said.Left {
		p.say(worker, "is back")
	}
	worker.heard, worker.silence = time.Now(), 0
	return worker
}

func (p *progress) update(worker *peer, said presence) {
	before := worker.said
	switch worker.said = said; {
	case said == before || worker.refused != "":
	case said.Left:
		p.say(worker, "has left")
	case said.Unfit != "":
		p.say(worker, "gets no jobs: %s", plain(said.Unfit, maxReason))
	case said.Slots > 0:
		if worker.began.IsZero() {
			worker.began = time.Now()
		}
		p.say(worker, "has joined, for %d at a time%s", said.Slots, plain(said.Note, maxReason))
	}
}

func (p *progress) refuse(worker *peer, fault error) {
	if worker.refused == "" {
		worker.refused = plain(fault.Error(), maxReason)
		p.say(worker, "gets no more jobs, as its answer is refused: %s", worker.refused)
	}
}

func (p *progress) beat() {
	p.waited++
	for _, worker := range p.peers {
		if worker.silence++; worker.silence == silentBeats && !worker.said.Left {
			p.say(worker, "has fallen silent; its jobs go to others")
		}
		if !worker.gone() && !worker.unfit() {
			p.waited = 0
		}
	}
	if p.waited%showEvery == waitingBeats {
		p.pool.Say(fmt.Sprintf(`waiting for a worker that has these engines; start one with "quorum worker %s"`, p.pool.File.Path))
	}
	if p.beats++; p.beats%showEvery == firstShowing {
		p.show()
		maps.DeleteFunc(p.peers, func(_ string, worker *peer) bool { return worker.gone() && worker.answers == 0 && worker.refused == "" })
	}
}

// show has a line for each worker that has answered or may yet do so.
func (p *progress) show() {
	for _, name := range slices.Sorted(maps.Keys(p.peers)) {
		worker := p.peers[name]
		if worker.answers == 0 && (worker.gone() || worker.unfit()) {
			continue
		}
		speed := ""
		if span := worker.heard.Sub(worker.began); !worker.began.IsZero() && span > 0 {
			speed = fmt.Sprintf(", %.1f a minute", float64(worker.answers)/span.Minutes())
		}
		p.pool.Say(fmt.Sprintf("worker %s: %d %s%s, last heard %v ago", name, worker.answers, p.units, speed, time.Since(worker.heard).Round(time.Second)))
	}
}
