package tune

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// asEngine is the variable that makes this test's executable a UCI engine.
const asEngine = "QUORUM_SIMULATED_ENGINE"

// race is a position in which either side mates at once, if it sees how.
const race = "6k1/1p3ppp/8/R7/1r6/8/P4PPP/6K1 w - - 0 1"

// The simulated engine is strongest with these values.
const (
	bestMargin = 70
	bestScale  = 0.5
)

func TestMain(m *testing.M) {
	if os.Getenv(asEngine) != "" {
		simulate()
		return
	}
	m.Run()
}

// simulate plays the race. It exits in its search if Fragile is above 5.
func simulate() {
	options, position := map[string]float64{}, ""
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch command, rest, _ := strings.Cut(lines.Text(), " "); command {
		case "uci":
			fmt.Print("id name Simulated\noption name Margin type spin default 30 min 0 max 100\n",
				"option name Scale type string default 1.1\noption name Fragile type spin default 0 min 0 max 10\n",
				"option name Verbose type check default false\nuciok\n")
		case "isready":
			fmt.Println("readyok")
		case "setoption":
			words := strings.Fields(rest)
			options[words[1]], _ = strconv.ParseFloat(words[3], 64)
		case "position":
			position = rest
		case "go":
			if options["Fragile"] > 5 {
				return
			}
			fmt.Println("bestmove", choose(options, position))
		case "quit":
			return
		}
	}
}

// choose sees the mate more often the nearer the options are to the best, and else moves the king.
func choose(options map[string]float64, position string) string {
	_, moves, _ := strings.Cut(position, "moves")
	ply := len(strings.Fields(moves))
	distance := math.Hypot((options["Margin"]-bestMargin)/40, (options["Scale"]-bestScale)/0.6)
	luck := sha256.Sum256(fmt.Append(nil, options, position))
	if float64(luck[0])/256 < 0.7*math.Exp(-distance*distance) {
		return []string{"a5a8", "b4b1"}[ply%2]
	}
	return []string{"g1h1", "g8h8", "h1g1", "h8g8"}[ply%4]
}
