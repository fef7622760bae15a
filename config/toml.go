package config

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
)

// tomlText is a TOML file, written key by key because the library's encoder has neither order nor comments.
// It keeps the first error.
type tomlText struct {
	bytes.Buffer
	// remarks holds the comments that follow the current table's keys.
	remarks map[string]string
	err     error
}

func (t *tomlText) paragraph() {
	if t.Len() > 0 {
		t.WriteString("\n")
	}
}

func (t *tomlText) comment(text string) {
	for line := range strings.Lines(text) {
		t.WriteString(commentLine(line))
	}
}

// commentLine makes one line of any text, which cannot break out of it.
func commentLine(text string) string {
	return strings.TrimSpace("# "+strings.Map(func(char rune) rune {
		if unicode.IsPrint(char) {
			return char
		}
		return ' '
	}, text)) + "\n"
}

func (t *tomlText) table(header string) {
	t.WriteString(header + "\n")
	t.remarks = nil
}

// set writes a key, unless its value is the zero that its absence stands for.
func (t *tomlText) set(key string, value any) {
	if !reflect.ValueOf(value).IsZero() {
		t.line(key, value)
	}
}

func (t *tomlText) line(key string, value any) {
	if number, isFloat := value.(float64); isFloat && number == math.Trunc(number) {
		value = int64(number)
	}
	text, err := toml.Marshal(map[string]any{key: value})
	if !utf8.ValidString(fmt.Sprint(key, value)) {
		err = fmt.Errorf("%s: %q is not UTF-8, as all of a TOML file must be", key, value)
	}
	t.err = cmp.Or(t.err, err)
	t.Write(bytes.TrimSpace(text))
	if remark := t.remarks[key]; remark != "" {
		t.WriteString(" " + commentLine(remark))
	} else {
		t.WriteString("\n")
	}
}

// unquoted gives an option's value as a whole number or a truth value if it is one, as people write it.
func unquoted(value string) any {
	if number, err := strconv.Atoi(value); err == nil && strconv.Itoa(number) == value {
		return number
	}
	if truth, err := strconv.ParseBool(value); err == nil && strconv.FormatBool(truth) == value {
		return truth
	}
	return value
}
