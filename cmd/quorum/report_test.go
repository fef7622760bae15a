package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/tool/report"
)

func TestReportReplacesOnlyItsOwnPage(t *testing.T) {
	const results = "../../internal/results/testdata/v1.jsonl"
	recorded, err := os.ReadFile(results)
	if err != nil {
		t.Fatal(err)
	}
	var own strings.Builder
	if err := report.HTML(&own); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ held, args, refusal string }{
		{own.String(), results, ""},
		{"<!DOCTYPE html>", results, "give --force"},
		{"", results, ""},
		{"my notes", results, "give --force"},
		{"my notes", results + " --force", ""},
		{string(recorded), results, "give --force"},
		{string(recorded), "PAGE --force", "the same file as the input"},
	} {
		page := filepath.Join(t.TempDir(), "page")
		if err := os.WriteFile(page, []byte(test.held), 0o600); err != nil {
			t.Fatal(err)
		}
		args := strings.Fields("--html PAGE " + test.args)
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "PAGE", page)
		}
		cmd := newReportCommand()
		cmd.SetArgs(args)
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		err := cmd.Execute()
		after, _ := os.ReadFile(page)
		replaced := err == nil && strings.Contains(string(after), "</html>")
		refused := err != nil && strings.Contains(err.Error(), test.refusal) && string(after) == test.held
		if test.refusal == "" && !replaced || test.refusal != "" && !refused {
			t.Errorf("%s over %.20q: got the error %v, and the file holds %.20q", test.args, test.held, err, after)
		}
	}
}
