package main

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// The habits of real engines, which the puppet has when it plays a fixed move.
var (
	margin    = flag.Int("margin", 0, "declare MoveOverheadMs with this default, and report the rest of each movetime as nodes")
	loadTime  = flag.Duration("load", 0, "take this long over the first position")
	weights   = flag.Bool("weights", false, `declare WeightsFile with nothing after "default"; if that names no file, print an error in place of each move`)
	fatal     = flag.String("fatal-option", "", "declare this option, and exit when it is given a value")
	fatalFEN  = flag.String("fatal-position", "", "say why and exit on a position that holds this text")
	automatic = flag.Bool("automatic-threads", false, "declare Threads with a default of 0")
	needs     = flag.String("needs", "", "exit at the start unless this file exists")
)

// weightsFile is the value of the option WeightsFile.
var weightsFile string

func habitOptions() (declared string) {
	if _, err := os.Stat(*needs); *needs != "" && err != nil {
		fmt.Println("cannot open", *needs)
		os.Exit(2)
	}
	if *margin > 0 {
		declared += fmt.Sprintf("option name MoveOverheadMs type spin default %d min 0 max 100000\n", *margin)
	}
	if *weights {
		declared += "option name WeightsFile type string default \n"
	}
	if *fatal != "" {
		declared += "option name " + *fatal + " type string default <empty>\n"
	}
	if *automatic {
		declared += "option name Threads type spin default 0 min 0 max 128\n"
	}
	return declared
}

// indulge acts on a line as the habits ask, and reports whether that is all that the line gets.
func indulge(line string) (done bool) {
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "setoption":
		name, value, _ := strings.Cut(strings.TrimPrefix(rest, "name "), " value")
		setHabitOption(name, strings.TrimSpace(value))
	case "position":
		time.Sleep(*loadTime)
		if *loadTime = 0; *fatalFEN != "" && strings.Contains(rest, *fatalFEN) {
			fmt.Println("info string CRITICAL ERROR: unsupported position")
			os.Exit(1)
		}
	case "go":
		if _, err := os.Stat(weightsFile); weightsFile != "" && err != nil {
			fmt.Println("error Cannot read weights from", weightsFile)
			return true
		}
		var moveTime int
		if _, err := fmt.Sscanf(rest, "movetime %d", &moveTime); err == nil && *margin > 0 {
			fmt.Println("info nodes", max(moveTime-ownMargin(), 1))
		}
	}
	return false
}

// setMargin is the value of the option MoveOverheadMs, once it has been set.
var setMargin *int

func ownMargin() int {
	if setMargin != nil {
		return *setMargin
	}
	return *margin
}

func setHabitOption(name, value string) {
	switch name {
	case "MoveOverheadMs":
		milliseconds, _ := strconv.Atoi(value)
		setMargin = &milliseconds
	case "WeightsFile":
		weightsFile = value
	case *fatal:
		if value != "<empty>" {
			fmt.Fprintln(os.Stderr, "symbol lookup error")
			os.Exit(127)
		}
	}
}
