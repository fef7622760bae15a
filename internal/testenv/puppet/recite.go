package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
)

// recite speaks UCI by rote, and shares no code with what it tests.
func recite() {
	var input io.Reader = os.Stdin
	if *record != "" {
		file, err := os.OpenFile(*record, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		if err != nil {
			log.Fatal(err)
		}
		input = io.TeeReader(input, file)
	}
	answer := strings.ReplaceAll(*say, ";", "\n") + "\nbestmove " + *move + "\n"
	answer = strings.TrimPrefix(answer, "\n")
	lines := bufio.NewReaderSize(input, 1<<20)
	for {
		line, err := lines.ReadString('\n')
		switch {
		case err != nil, line == "quit\n":
			return
		case indulge(strings.TrimSpace(line)):
		case line == "uci\n":
			fmt.Print("Puppet, a banner\r\nid name Puppet\r\nid author Tests\n", habitOptions(),
				"option name Setup type string default <empty>\n",
				"option name Use max nodes type spin default 1 min 0 max 9\n",
				"option name Broken type\nuciok\n")
		case line == "isready\n":
			fmt.Print("readyok\n")
		case line == "stop\n" && *onGo == "twice":
			fmt.Print(answer, "bestmove h2h4\n")
		case strings.HasPrefix(line, "go infinite") && *onGo == "twice":
		case strings.HasPrefix(line, "go"):
			misbehave()
			fmt.Print(answer)
		}
	}
}

func misbehave() {
	switch *onGo {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "flood":
		forever("info depth 1 score cp 0 nodes 1\n")
	case "endless-line":
		forever("x")
	}
}

func forever(text string) {
	for text = strings.Repeat(text, 1024); ; {
		if _, err := os.Stdout.WriteString(text); err != nil {
			os.Exit(1)
		}
	}
}
