package tune

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/textfile"
)

const (
	maxParameters = 10_000
	maxNameLength = 200
	maxLineMB     = 1
	// maxNumber keeps whole numbers exact.
	maxNumber = 1e15

	lineForm = "name, int or float, value, min, max, c_end, r_end"
)

// numberFields are the last fields of a line.
var numberFields = []string{"value", "min", "max", "c_end", "r_end"}

// comment is from a # or a // that starts a line or follows a space.
var comment = regexp.MustCompile(`(^|\s)(#|//).*`)

// listed is a parameter with the number of its line.
type listed struct {
	parameter
	lineNumber int
}

// readParameters reads OpenBench's parameter lines. Errors call them file.
func readParameters(r io.Reader, file string) ([]listed, error) {
	var list []listed
	lineOf := map[string]int{}
	for lines := textfile.NewLines(r, file, nil, maxLineMB); ; {
		line, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF) && len(list) == 0:
			return nil, fmt.Errorf("%s holds no parameters: want lines of %q", file, lineForm)
		case errors.Is(err, io.EOF):
			return list, nil
		case err != nil:
			return nil, err
		}
		fields := split(line)
		if len(fields) == 0 || len(list) == 0 && isHeading(fields) {
			continue
		}
		p, err := parse(fields)
		key := strings.ToLower(p.Name)
		switch {
		case err != nil:
			return nil, lines.Blame(err)
		case lineOf[key] > 0:
			return nil, lines.Blame(fmt.Errorf("%s is also on line %d", p.Name, lineOf[key]))
		case len(list) == maxParameters:
			return nil, lines.Blame(fmt.Errorf("the limit is %d parameters", maxParameters))
		}
		list, lineOf[key] = append(list, listed{p, lines.Number()}), lines.Number()
	}
}

// split parts a line at its commas, or at a spreadsheet's semicolons or tabs.
func split(line string) (fields []string) {
	line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
	// Commas are tried last, since beside the others they may be decimal.
	for _, separator := range []rune{';', '\t', ','} {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, true
		fields, _ = reader.Read() // With lazy quotes, only an empty line fails.
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		for len(fields) > 0 && fields[len(fields)-1] == "" {
			fields = fields[:len(fields)-1]
		}
		isPadding := separator == '\t' && len(fields) > 1 && (strings.HasSuffix(fields[0], ",") || strings.HasPrefix(fields[1], ","))
		if len(fields) == 0 || len(fields) > len(numberFields) && !isPadding {
			break
		}
	}
	if len(fields) == 1 && strings.HasPrefix(line, `"`) && !strings.HasPrefix(fields[0], `"`) {
		return split(fields[0]) // A spreadsheet had the whole line in one cell.
	}
	return fields
}

// quote spells a name so that split finds it again.
func quote(name string) string {
	if strings.ContainsAny(name, `,"`) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// isHeading reports whether fields are the names of the columns.
func isHeading(fields []string) bool {
	return len(fields) > len(numberFields) &&
		!slices.ContainsFunc(fields, func(field string) bool { return strings.ContainsAny(field, "0123456789") })
}

// parse reads a line's fields. The type may be missing, as it is in Fishtest's lines.
func parse(fields []string) (p parameter, err error) {
	p.Name, fields = fields[0], fields[1:]
	count := 1 + len(fields)
	if len(fields) > 0 {
		if given := numberType(strings.ToLower(fields[0])); given == whole || given == fractional {
			p.Type, fields = given, fields[1:]
		} else if len(fields) > len(numberFields) {
			return p, fmt.Errorf("want the type %s or %s, not %.40q", whole, fractional, fields[0])
		}
	}
	switch {
	case len(fields) != len(numberFields):
		return p, fmt.Errorf("want the 7 fields %q, not %d", lineForm, count)
	case p.Name == "" || len(p.Name) > maxNameLength:
		return p, fmt.Errorf("want a name of 1 to %d bytes", maxNameLength)
	}
	for i, target := range []*float64{&p.Start, &p.Min, &p.Max, &p.CEnd, &p.REnd} {
		var ok bool
		if *target, ok = parseNumber(fields[i]); !ok {
			return p, fmt.Errorf("%s: its %s must be a number within ±%g, not %.40q", p.Name, numberFields[i], maxNumber, fields[i])
		}
	}
	return p, p.validate()
}

func parseNumber(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(text), 64)
	return number, err == nil && math.Abs(number) <= maxNumber
}
