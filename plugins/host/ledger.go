package host

import (
	"slices"
	"sync"
	"time"
)

// ledger lists the members of one process, and divides its processor time among them by how many
// threads each kept busy, and for how long.
type ledger struct {
	total func() time.Duration // the process's time so far

	mu       sync.Mutex
	accounts []*account
	staying  int           // accounts whose members have not begun to leave
	deserted bool          // all have, so the process is ending
	divided  time.Duration // how much of the total is in balances
}

// account is one member's part. The ledger's lock guards it.
type account struct {
	balance time.Duration
	effort  time.Duration // threads times time, since the last division
	threads int           // busy now
	since   time.Time
}

// setThreads adds the work so far to the effort, and goes on with that many threads.
func (a *account) setThreads(threads int) {
	now := time.Now()
	a.effort += time.Duration(a.threads) * now.Sub(a.since)
	a.threads, a.since = threads, now
}

// open adds a member, or returns nil if the process is ending.
func (l *ledger) open() *account {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.deserted {
		return nil
	}
	a := &account{since: time.Now()}
	l.accounts = append(l.accounts, a)
	l.staying++
	return a
}

// leave notes that a member is leaving, and reports whether it is the last.
func (l *ledger) leave() (last bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.staying--
	l.deserted = l.staying == 0
	return l.deserted
}

// close fixes the balance of a member that has left.
func (l *ledger) close(a *account) {
	l.balance(a)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.accounts = slices.DeleteFunc(l.accounts, func(other *account) bool { return other == a })
}

// work notes that a member keeps threads busy until done is called.
func (l *ledger) work(a *account, threads int) (done func()) {
	set := func(threads int) {
		l.mu.Lock()
		defer l.mu.Unlock()
		a.setThreads(threads)
	}
	set(threads)
	return func() { set(0) }
}

// balance divides what the process has used since the last call, and returns a member's part so far.
func (l *ledger) balance(a *account) time.Duration {
	total := l.total() // may wait for a process that is ending
	l.mu.Lock()
	defer l.mu.Unlock()
	if total > l.divided && len(l.accounts) > 0 {
		l.divide(total - l.divided)
		l.divided = total
	}
	return a.balance
}

func (l *ledger) divide(used time.Duration) {
	var effort time.Duration
	for _, a := range l.accounts {
		a.setThreads(a.threads)
		effort += a.effort
	}
	left, busiest := used, l.accounts[0]
	for _, a := range l.accounts {
		part := min(time.Duration(float64(used)*float64(a.effort)/float64(max(effort, 1))), left)
		a.balance, a.effort, left = a.balance+part, 0, left-part
		if a.balance > busiest.balance {
			busiest = a
		}
	}
	busiest.balance += left // what rounding left, or all that was used while nobody worked
}
