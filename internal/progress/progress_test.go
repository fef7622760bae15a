package progress

import (
	"strings"
	"testing"
	"time"
)

func TestABarShowsOnlyOnATerminal(t *testing.T) {
	var out strings.Builder
	bar := NewBar(&out, "games")
	bar.Show(1, 10)
	bar.Clear()
	if out.Len() > 0 {
		t.Errorf("it wrote %q", &out)
	}
}

func TestABarCountsOnlyThisRun(t *testing.T) {
	for _, c := range []struct {
		done, total int
		want        string
	}{
		{4, 10, "0/6"},
		{4, Endless, "+12 Elo"},
		{10, 10, ""},
	} {
		var out strings.Builder
		bar := &Bar{out: &out, unit: "games"}
		bar.Describe("+12 Elo")
		bar.Show(c.done, c.total)
		if !strings.Contains(out.String(), c.want) || c.want == "" && out.Len() > 0 {
			t.Errorf("from %d of %d it drew %q, want %q", c.done, c.total, &out, c.want)
		}
	}
}

func TestABudgetNamesEachStageOnce(t *testing.T) {
	var out strings.Builder
	budget := NewBudget(&out, time.Minute)
	budget.Show(0, "first")
	budget.Show(10*time.Second, "first")
	budget.Show(30*time.Second, "second")
	budget.Show(time.Hour, "late")
	if want := "  0% first\n 50% second\n100% late\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
