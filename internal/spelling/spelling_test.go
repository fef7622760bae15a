package spelling

import (
	"strings"
	"testing"
)

func TestAdvice(t *testing.T) {
	const all = "choose from Hash, Threads, Thread Count"
	for word, want := range map[string]string{
		"Hsah":                    `did you mean "Hash"?`,
		"THREAD":                  `did you mean "Threads"?`,
		"ThreadCount":             `did you mean "Thread Count"?`,
		"Book":                    all,
		"":                        all,
		strings.Repeat("x", 1000): all,
	} {
		if got := Advice(word, []string{"Hash", "Threads", "Thread Count"}); got != want {
			t.Errorf("Advice(%q) = %q, want %q", word, got, want)
		}
	}
}
