// Puppet is a scripted engine for tests. It plays random legal moves, or one fixed move, and
// misbehaves in the ways that its flags ask for.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/quorum/quorum/plugins"
)

var (
	move     = flag.String("move", "", "answer every search with this move, at once and without reading the position")
	say      = flag.String("say", "", "lines, parted by semicolons, to print before that move")
	onGo     = flag.String("on-go", "", "instead of that move: crash, flood, endless-line or twice (answer a late stop too)")
	linger   = flag.Bool("linger", false, "outlive the end of input, and quit")
	record   = flag.String("record", "", "append every line of input to this file")
	copies   = flag.Int("fan-out", 0, "relay to this many copies of itself")
	floodOn  = flag.String("flood-on", "", "flood the next search if this file exists, and remove it")
	banner   = flag.String("banner", "", "print this line first")
	protocol = flag.Int("protocol", -1, "be a plugin of this protocol version, and nothing else")
)

func main() {
	flag.Parse()
	if *banner != "" {
		fmt.Println(*banner)
	}
	if *protocol >= 0 {
		serveStranger(uint(*protocol))
		return
	}
	if *copies > 0 {
		fanOut(*copies)
		return
	}
	if *move == "" && *onGo == "" {
		if err := plugins.Serve(&player{}); err != nil {
			log.Fatal(err)
		}
		return
	}
	recite()
	if *linger {
		time.Sleep(time.Hour)
	}
}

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
		case line == "uci\n":
			fmt.Print("Puppet, a banner\r\nid name Puppet\r\nid author Tests\n",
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
