package main

import (
	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// addReadingFlags adds the flags of a command that studies PGN, EPD or a FEN.
func addReadingFlags(cmd *cobra.Command, options *pgn.Options) {
	options.Encoding = addEncodingFlag(cmd)
	cmd.Flags().BoolVar(&options.Chess960, "chess960", false, "take every game and position for Chess960")
}

// addEncodingFlag adds --encoding. Without it, the command says once if it meets text that is not UTF-8.
func addEncodingFlag(cmd *cobra.Command) *textfile.Encoding {
	encoding := &textfile.Encoding{Notify: func(message string) { cmd.PrintErrln("quorum:", message) }}
	cmd.Flags().Func("encoding", "read text that is not UTF-8 in the code page `NAME` (default windows-1252)", encoding.Set)
	return encoding
}
