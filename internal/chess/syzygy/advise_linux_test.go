package syzygy

import (
	"os"
	"regexp"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func TestTablesAreMappedForRandomReads(t *testing.T) {
	tables, _ := Open([]string{testenv.SyzygyPath(t)})
	defer tables.Close()
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	flags := regexp.MustCompile(`(?s)KRvK\.rtbw\n.*?VmFlags:([^\n]*)`).FindSubmatch(mappings)
	if flags == nil || !regexp.MustCompile(` rr\b`).Match(flags[1]) {
		t.Errorf("the table's mapping lacks the flag rr: %q", flags)
	}
}
