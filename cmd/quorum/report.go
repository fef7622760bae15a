package main

import (
	"bytes"
	"io"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/report"
)

func newReportCommand() *cobra.Command {
	var asJSON, force bool
	var htmlPath string
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Merge match results into one report",
		Long: `Report on the files that "quorum match --out" wrote, finished or not.

Files of one pairing are merged, and a pair that is in several counts once.
Files of different pairings also give a cross-table. Mixed conditions are refused.`,
		Example: `  quorum report shard-*.jsonl
  quorum report --html report.html shard-*.jsonl`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			plan := files.Plan{
				Inputs: paths, Stdout: cmd.OutOrStdout(),
				Outputs: []files.Output{{Path: htmlPath, Mode: files.Page}}, Force: force,
			}
			if err := plan.Check(); err != nil {
				return err
			}
			matches, err := results.Merge(paths...)
			if err != nil {
				return err
			}
			if htmlPath != "" {
				if err := writePage(htmlPath, matches); err != nil {
					return err
				}
			}
			return printReport(plan.Printer(), asJSON, matches...)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as one JSON object")
	cmd.Flags().StringVar(&htmlPath, "html", "", "also write a web page to `FILE`, with Elo and LLR drawn over games")
	cmd.Flags().BoolVar(&force, "force", false, "replace that file even if it is not a page that Quorum wrote")
	return cmd
}

func printReport(w io.Writer, asJSON bool, matches ...*results.Match) error {
	if asJSON {
		return report.JSON(w, matches...)
	}
	return report.Text(w, matches...)
}

func writePage(path string, matches []*results.Match) error {
	var page bytes.Buffer
	if err := report.HTML(&page, matches...); err != nil {
		return err
	}
	return files.WriteFile(path, page.Bytes())
}
