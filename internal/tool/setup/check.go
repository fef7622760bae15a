package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/voters"
)

// Report is the verdict on a committee.
type Report struct {
	Config config.Config
	// Trials has one entry for each member, in file order.
	Trials []Trial
	// Warnings concern the committee as a whole.
	Warnings []string
}

// Check tries every member of a committee for a machine with so many cores. Members take
// turns, so that each shows its own speed. It fails only if ctx ends.
func Check(ctx context.Context, start Starter, cfg config.Config, cores int) (Report, error) {
	report := Report{Config: cfg}
	for _, member := range cfg.Engines {
		report.Trials = append(report.Trials, try(ctx, start, cfg, member))
		if ctx.Err() != nil {
			return Report{}, context.Cause(ctx)
		}
	}
	report.warn(cores)
	return report, nil
}

func (r *Report) warn(cores int) {
	cfg := r.Config
	if threads := r.localThreads(); threads > cores {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d threads search at once on %s: lower Threads, or set parallel to let members take turns",
			threads, count(cores, "core")))
	}
	if cfg.Policy == voters.Majority && len(cfg.Engines) == 2 {
		r.Warnings = append(r.Warnings, "of two members the master always has its way: a majority needs a third")
	}
	unweighted := []voters.Name{voters.Majority, voters.Master, voters.Optimistic}
	if slices.Contains(unweighted, cfg.Policy) && slices.ContainsFunc(cfg.Engines, func(e config.Engine) bool { return e.Weight != cfg.Engines[0].Weight }) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the weights differ, but the %s policy does not use them", cfg.Policy))
	}
	if cfg.Log != "" {
		if _, err := os.Stat(filepath.Dir(cfg.Log)); err != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the vote log cannot be written: %v", err))
		}
	}
}

// localThreads is the greatest number of threads that search on this machine at one time.
func (r *Report) localThreads() (total int) {
	var threads []int
	for i, member := range r.Config.Engines {
		if programName(member.Command) != "ssh" {
			threads = append(threads, r.Trials[i].Threads)
		}
	}
	slices.Sort(threads)
	if r.Config.Parallel > 0 {
		threads = threads[max(0, len(threads)-r.Config.Parallel):]
	}
	for _, n := range threads {
		total += n
	}
	return total
}

// Err says how many members have a fault. It is nil if none has.
func (r *Report) Err() error {
	faulty := 0
	for _, trial := range r.Trials {
		if len(trial.Faults) > 0 {
			faulty++
		}
	}
	if faulty == 0 {
		return nil
	}
	return fmt.Errorf("%d of %s failed the check", faulty, count(len(r.Trials), "member"))
}

// String gives a table of the members, and then a line for each fault and warning.
func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: policy %s, master %s\n\n", cmp.Or(r.Config.Path, "The built-in committee"), r.Config.Policy, r.Config.Master)

	const gap = 2
	table := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	fmt.Fprintf(table, "Member\tEngine\tNodes/s\tDepth\tUsed of %v\tResult\n", moveTime)
	var notes []string
	for _, trial := range r.Trials {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", trial.Member, cmp.Or(printable(trial.Engine), unknown),
			figure(trial.NPS, ""), figure(int64(trial.Depth), ""), figure(trial.Used.Milliseconds(), "ms"), trial.verdict())
		for _, fault := range trial.Faults {
			notes = append(notes, "fault: "+trial.Member+": "+fault)
		}
		for _, warning := range trial.Warnings {
			notes = append(notes, "warning: "+trial.Member+": "+warning)
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail

	for _, warning := range r.Warnings {
		notes = append(notes, "warning: "+warning)
	}
	if len(notes) > 0 {
		text.WriteString("\n")
	}
	for _, note := range notes {
		text.WriteString(printable(note) + "\n")
	}
	return text.String()
}

func (t *Trial) verdict() string {
	switch {
	case len(t.Faults) > 0:
		return "FAULT"
	case len(t.Warnings) > 0:
		return "warning"
	default:
		return "ok"
	}
}

// unknown fills a cell for which there is no value.
const unknown = "-"

func figure(n int64, unit string) string {
	if n == 0 {
		return unknown
	}
	return strconv.FormatInt(n, 10) + unit
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// printable keeps an engine's words from steering the terminal or breaking out of a comment.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsPrint(char) {
			return char
		}
		return ' '
	}, text)
}
