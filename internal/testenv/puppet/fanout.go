package main

import (
	"bufio"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// fanOut is the least that a committee can do: it copies its input to some copies of the puppet,
// and passes on every nth closing line, unread. Benchmarks measure it as the floor.
func fanOut(copies int) {
	args := slices.DeleteFunc(os.Args[1:], func(arg string) bool { return strings.HasPrefix(arg, "-fan-out") })
	var inputs []io.Writer
	answers := make(chan string)
	for range copies {
		child := exec.Command(os.Args[0], args...)
		in, _ := child.StdinPipe()
		out, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			log.Fatal(err)
		}
		inputs = append(inputs, in)
		go func() {
			for lines := bufio.NewScanner(out); lines.Scan(); {
				if line := lines.Text(); strings.HasPrefix(line, "bestmove") || strings.HasSuffix(line, "ok") {
					answers <- line + "\n"
				}
			}
		}()
	}
	go func() {
		for count := 1; ; count++ {
			if answer := <-answers; count%copies == 0 {
				_, _ = os.Stdout.WriteString(answer)
			}
		}
	}()
	_, _ = io.Copy(io.MultiWriter(inputs...), os.Stdin)
}
