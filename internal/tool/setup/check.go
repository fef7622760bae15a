package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/book"
	"github.com/quorum/quorum/internal/conformance"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/tool/report"
)

// Report is what a check has found.
type Report struct {
	Config config.Config
	// Trials has one entry for each member, in file order, with a model of people last.
	Trials []Trial
	// Script is the trial of the config's script, if it names one.
	Script policy.Rehearsal
	// BookErr is why the config's book cannot be read, if it cannot.
	BookErr error
	// Warnings concern the committee as a whole.
	Warnings []string
}

// Check tries every member of a committee. They take turns, so that each shows its own speed.
// It tries the script too, if the config names one. It fails only if ctx ends.
func Check(ctx context.Context, machine Machine, cfg config.Config) (Report, error) {
	found := Report{Config: cfg}
	for _, entry := range cfg.Members() {
		found.Trials = append(found.Trials, machine.try(ctx, cfg, entry, conformance.Core()))
		if ctx.Err() != nil {
			return Report{}, context.Cause(ctx)
		}
	}
	found.Warnings = warnings(cfg, found.Trials, machine.Cores)
	found.BookErr = tryBook(cfg.Book)
	if found.Script = policy.Load(cfg).Rehearse(); found.Script.AsksTooLate {
		found.Warnings = append(found.Warnings, "the script asks questions, but the first ballots take all of a move's time: give it a FIRST_SHARE below 1")
	}
	return found, nil
}

func tryBook(path string) error {
	if path == "" {
		return nil
	}
	opened, err := book.Open(path)
	if err != nil {
		return err
	}
	return opened.Close()
}

// Err says how many members have a fault, or else that the script or the book has one. It is nil if all is well.
func (r *Report) Err() error {
	faulty := 0
	for _, trial := range r.Trials {
		if len(trial.Faults) > 0 {
			faulty++
		}
	}
	switch {
	case faulty > 0:
		return fmt.Errorf("%d of %s failed the check", faulty, count(len(r.Trials), "member"))
	case r.Script.Err != nil:
		return errors.New("the script failed the check")
	case r.BookErr != nil:
		return errors.New("the book failed the check")
	default:
		return nil
	}
}

// String gives a table of the members, and then a line for each fault and warning.
func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: policy %s, master %s\n\n", cmp.Or(r.Config.Path, "The built-in committee"), r.Config.Policy, r.Config.Master)

	rows := [][]string{{"Member", "Engine", "Nodes/s", "Depth", fmt.Sprint("Used of ", trialTime), "Result"}}
	var notes []string
	for _, trial := range r.Trials {
		rows = append(rows, []string{
			trial.Member, cmp.Or(trial.Engine, unknown),
			figure(trial.NPS, ""), figure(int64(trial.Depth), ""), figure(trial.Used.Milliseconds(), "ms"), trial.result(),
		})
		for _, fault := range trial.Faults {
			notes = append(notes, "fault: "+trial.Member+": "+fault)
		}
		for _, warning := range trial.Warnings {
			notes = append(notes, "warning: "+trial.Member+": "+warning)
		}
	}
	text.WriteString(report.Table{Rows: rows}.String())

	for _, line := range r.Script.Printed {
		notes = append(notes, "script prints: "+line)
	}
	if r.Script.Err != nil {
		notes = append(notes, "fault: "+r.Script.Err.Error())
	} else if r.Script.Votes > 0 {
		notes = append(notes, fmt.Sprintf("script: %s decided %s", r.Config.Script, count(r.Script.Votes, "sample vote")))
	}
	if r.BookErr != nil {
		notes = append(notes, "fault: "+r.BookErr.Error())
	}
	for _, warning := range r.Warnings {
		notes = append(notes, "warning: "+warning)
	}
	if len(notes) > 0 {
		text.WriteString("\n")
	}
	for _, note := range notes {
		text.WriteString(report.Printable(note) + "\n")
	}
	return text.String()
}

// Habits gives a line for each habit of a member.
func (r *Report) Habits() string {
	var text strings.Builder
	for _, trial := range r.Trials {
		for _, habit := range trial.Habits {
			fmt.Fprintln(&text, report.Printable("habit: "+trial.Member+": "+habit))
		}
	}
	return text.String()
}

func (t *Trial) result() string {
	switch {
	case len(t.Faults) > 0:
		return "FAULT"
	case len(t.Warnings) > 0:
		return "warning"
	default:
		return "ok"
	}
}
