package host

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestLedgerDividesTimeByThreadsAtWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var used time.Duration
		l := ledger{total: func() time.Duration { return used }}
		one, three, idle := l.open(), l.open(), l.open()
		spend := func(seconds int, want ...time.Duration) {
			t.Helper()
			time.Sleep(time.Second)
			used += time.Duration(seconds) * time.Second
			got := []time.Duration{l.balance(one) / time.Second, l.balance(three) / time.Second, l.balance(idle) / time.Second}
			if !slices.Equal(got, want) || one.balance+three.balance+idle.balance != l.divided {
				t.Errorf("got %d seconds of %v, want %d", got, l.divided, want)
			}
		}
		oneDone, threeDone := l.work(one, 1), l.work(three, 3)
		spend(4, 1, 3, 0)
		threeDone()
		l.close(three)
		spend(1, 2, 3, 0)
		oneDone()
		spend(1, 3, 3, 0)
		spend(-6, 3, 3, 0) // A process that is ending may not know its time.
	})
}
