// Package progress shows how far a long command has come.
//
// A bar that cannot be drawn is no reason to end the work, so nothing here returns an error.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// redraw is the least time between two drawings of a bar.
const redraw = 100 * time.Millisecond

// Endless is the total of work that has no set length.
const Endless = -1

// IsTerminal reports whether a bar can be drawn on w.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Bar counts units of work, with their speed and the time left. It shows only on a terminal.
type Bar struct {
	out  io.Writer // nil if it is no terminal
	unit string

	bar   *progressbar.ProgressBar
	label string
	start int // what was done before this run, and must not count towards its speed
}

// NewBar returns a bar for units such as "games". It appears at the first call of Show.
func NewBar(w io.Writer, unit string) *Bar {
	if !IsTerminal(w) {
		w = nil
	}
	return &Bar{out: w, unit: unit}
}

// Describe sets the words that stand before the bar from the next call of Show.
func (b *Bar) Describe(label string) {
	b.label = label
}

// Show moves the bar. The total may be [Endless], and must be the same in every call.
func (b *Bar) Show(done, total int) {
	if b.out == nil || b.bar == nil && done == total {
		return
	}
	if total != Endless {
		done = min(done, total)
	}
	if b.bar == nil {
		if b.start = done; total != Endless {
			total = max(1, total-done)
		}
		b.bar = draw(b.out, int64(total), b.label,
			progressbar.OptionSetItsString(b.unit), progressbar.OptionShowIts(), progressbar.OptionShowCount())
	}
	b.bar.Describe(b.label)
	_ = b.bar.Set(done - b.start)
}

// Clear takes the bar off its line, so that other text can be written. Show brings it back.
func (b *Bar) Clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

// Budget shows how much of a set time is spent, and on what: as a bar on a terminal, and
// elsewhere as a line when each stage begins.
type Budget struct {
	out   io.Writer
	total time.Duration
	bar   *progressbar.ProgressBar
	stage string
}

// NewBudget returns a display for work that takes about total. It appears at the first call of Show.
func NewBudget(w io.Writer, total time.Duration) *Budget {
	return &Budget{out: w, total: max(total, time.Millisecond)}
}

// Show reports the time that is spent, and the stage that is under way.
func (b *Budget) Show(spent time.Duration, stage string) {
	spent = min(spent, b.total)
	if !IsTerminal(b.out) {
		if stage != b.stage {
			b.stage = stage
			fmt.Fprintf(b.out, "%3.0f%% %s\n", 100*spent.Seconds()/b.total.Seconds(), stage)
		}
		return
	}
	label := fmt.Sprintf("%s, %v left", stage, (b.total - spent).Round(time.Second))
	if b.bar == nil {
		// The work may outlast its budget, so the bar never quite ends.
		b.bar = draw(b.out, b.total.Milliseconds()+1, label,
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	b.bar.Describe(label)
	_ = b.bar.Set64(spent.Milliseconds())
}

// Clear takes the bar off its line, so that other text can be written.
func (b *Budget) Clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

func draw(w io.Writer, total int64, label string, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(label),
		progressbar.OptionFullWidth(),
		progressbar.OptionThrottle(redraw),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)...)
}
