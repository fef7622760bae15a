// Puppet is a scripted engine for tests. It plays random legal moves, or one fixed move, and
// misbehaves in the ways that its flags ask for.
package main

import (
	"flag"
	"fmt"
	"log"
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
