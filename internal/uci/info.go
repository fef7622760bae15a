package uci

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// ParseInfo reads what follows "info". Fields come in any order; unknown or broken ones are skipped.
func ParseInfo(args string) engine.Info {
	var info engine.Info
	var bound engine.Bound
	word, rest := Cut(args)
	number := func() (n int64) {
		n, rest, _ = cutNumber(rest)
		return n
	}
	for ; word != ""; word, rest = Cut(rest) {
		switch word {
		case "depth":
			info.Depth = toInt(number())
		case "seldepth":
			info.SelDepth = toInt(number())
		case "multipv":
			info.MultiPV = toInt(number())
		case "nodes":
			info.Nodes = number()
		case "nps":
			info.NPS = number()
		case "hashfull":
			info.HashFull = toInt(number())
		case "tbhits":
			info.TBHits = number()
		case "time":
			info.Time = toDuration(number())
		case "cp", "mate":
			if value, after, ok := cutNumber(rest); ok {
				info.Score, rest = &engine.Score{Value: toInt(value), Mate: word == "mate"}, after
			}
		case "lowerbound":
			bound = engine.LowerBound
		case "upperbound":
			bound = engine.UpperBound
		case "wdl":
			info.WDL = &engine.WDL{Win: toInt(number()), Draw: toInt(number()), Loss: toInt(number())}
		case "pv":
			info.PV, rest = cutMoves(rest)
		case "string":
			if info.Likely = parseShare(rest); info.Likely == nil {
				info.Text = trim(rest)
			}
			rest = ""
		}
	}
	if info.Score != nil {
		info.Score.Bound = bound
	}
	return info
}

// shareLine matches what Lc0's VerboseMoveStats says of a move, such as "e2e4 (322 ) N: 0 (+ 0) (P: 12.34%) ...".
var shareLine = regexp.MustCompile(`^\s*([a-h][1-8][a-h][1-8][qrbn]?)\s[^P]*\(P: *(\d{1,3}(?:\.\d+)?)%\)`)

func parseShare(text string) []engine.MoveShare {
	found := shareLine.FindStringSubmatch(text)
	if found == nil {
		return nil
	}
	percent, _ := strconv.ParseFloat(found[2], 64)
	return []engine.MoveShare{{Move: engine.Move(found[1]), Share: math.Round(100*percent) / 1e4}}
}

// AppendInfo appends an "info" line for the search's figures, and one for each line of text and each share.
func AppendInfo(out []byte, info engine.Info) []byte {
	start := len(out)
	out = append(out, "info"...)
	if out = appendFigures(out, info); len(out) > start+len("info") {
		out = append(out, '\n')
	} else {
		out = out[:start]
	}
	for _, likely := range info.Likely {
		out = fmt.Appendf(appendText(append(out, "info string "...), string(likely.Move)), " (P: %.2f%%)\n", 100*likely.Share)
	}
	for line := range strings.Lines(info.Text) {
		out = append(appendText(append(out, "info string "...), trim(line)), '\n')
	}
	return out
}

func appendFigures(line []byte, info engine.Info) []byte {
	reported := func(keyword string, n int64) {
		if n != 0 {
			line = appendNumber(line, keyword, n)
		}
	}
	if info.Depth != 0 || info.Score != nil {
		line = appendNumber(line, "depth", int64(info.Depth))
	}
	reported("seldepth", int64(info.SelDepth))
	reported("multipv", int64(info.MultiPV))
	if info.Score != nil {
		line = appendScore(line, *info.Score)
	}
	if wdl := info.WDL; wdl != nil {
		line = append(line, " wdl"...)
		for _, n := range [...]int{wdl.Win, wdl.Draw, wdl.Loss} {
			line = strconv.AppendInt(append(line, ' '), int64(n), 10)
		}
	}
	reported("nodes", info.Nodes)
	reported("nps", info.NPS)
	reported("hashfull", int64(info.HashFull))
	reported("tbhits", info.TBHits)
	if info.Time != 0 {
		line = appendNumber(line, "time", info.Time.Milliseconds())
	}
	return appendMoves(line, "pv", info.PV)
}

func appendScore(line []byte, score engine.Score) []byte {
	unit := "score cp"
	if score.Mate {
		unit = "score mate"
	}
	line = appendNumber(line, unit, int64(score.Value))
	switch score.Bound {
	case engine.LowerBound:
		return append(line, " lowerbound"...)
	case engine.UpperBound:
		return append(line, " upperbound"...)
	default:
		return line
	}
}
