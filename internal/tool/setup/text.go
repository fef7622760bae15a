package setup

import (
	"fmt"
	"strconv"
)

// unknown fills a cell for which there is no value.
const unknown = "-"

func figure(n int64, unit string) string {
	if n == 0 {
		return unknown
	}
	return strconv.FormatInt(n, 10) + unit
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
