package web

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// keptNotices is how many of the latest messages the page shows.
	keptNotices = 5
	// abstains ends the message about a member that has failed.
	abstains = "; it abstains until it has restarted"
)

// Notify shows a message in the terminal, and on the page until the user dismisses it.
// A member's failure is not kept, as the page tells of that for just as long as it lasts.
func (s *Server) Notify(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Contains(s.notices, message) {
		return
	}
	if s.say(message); !strings.HasSuffix(message, abstains) {
		s.notices = append(s.notices[max(len(s.notices)+1-keptNotices, 0):], message)
	}
}

// takeNotices returns the messages, and forgets them if they are dismissed.
func (s *Server) takeNotices(dismissed bool) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if dismissed {
		s.notices = nil
	}
	return slices.Clone(s.notices)
}

// faults says what is wrong at this moment.
func (b *liveBoard) faults() (faults []string) {
	if fault := b.store.Err(); fault != nil {
		message := "Nothing more is searched or saved: " + fault.Error()
		b.storeFault.Do(func() { b.server.say(message) })
		return []string{message}
	}
	if b.Searcher != nil {
		for _, member := range b.Searcher.Members() {
			if fault := b.Searcher.Down(member); fault != nil {
				faults = append(faults, fmt.Sprint(member, " ", fault, abstains))
			}
		}
	}
	return faults
}
