package votes

import (
	"io"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkMillionVotes reads a million votes of three real engines, some 900 MB.
// The peak memory is that of the process so far.
func BenchmarkMillionVotes(b *testing.B) {
	const votes = 1_000_000
	const cautious = "def decide(round): return play(min(round.ballots, key = lambda b: b.expected or 1).move)"
	log, members := contents(b, vetoLog), []string{"sf", "eth", "lmr"}
	usage := func() (cpu time.Duration, peakKB int64) {
		var own syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &own); err != nil {
			b.Fatal(err)
		}
		return time.Duration(own.Utime.Nano() + own.Stime.Nano()), own.Maxrss
	}
	for _, test := range []struct {
		name string
		job  Job
	}{
		{"summary", Job{}},
		{"replay", Job{Replay: committee{top: "policy = 'optimistic'", members: members}.load(b)}},
		{"script", Job{Replay: committee{script: cautious, members: members}.load(b)}},
	} {
		b.Run(test.name, func(b *testing.B) {
			before, _ := usage()
			for b.Loop() {
				copies := make([]io.Reader, votes/strings.Count(log, "\n"))
				for i := range copies {
					copies[i] = strings.NewReader(log)
				}
				job := test.job
				job.Logs, job.JSON = []string{standardInput}, true
				job.Stdin, job.Stdout, job.Stderr = io.MultiReader(copies...), io.Discard, io.Discard
				if err := job.Run(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
			after, peakKB := usage()
			b.ReportMetric((after-before).Seconds()/float64(b.N), "CPU-s")
			b.ReportMetric(float64(peakKB)/1024, "MB-peak")
		})
	}
}
