package config

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/spelling"
)

// A document is a file being read. It keeps the first error, so that readers need not check each key.
//
// Values are taken from plain maps because the TOML library, when it fills a struct, drops some
// mistakes without a trace, picks at random between keys that differ in case, and cites wrong lines.
type document struct {
	// folder is where relative paths start.
	folder string
	// optionOrder holds the names of the options that are still to be read, in file order, by their table.
	optionOrder map[string][]string
	err         error
}

// A table is one TOML table of a document. Its keys match in any case.
// Its getters return the zero value for a key that is absent or wrong.
type table struct {
	doc *document
	// place comes before a key in a message, such as `engine "stockfish": limit.`.
	place  string
	values map[string]any
}

func (d *document) table(place string, values map[string]any) table {
	return table{doc: d, place: place, values: values}
}

func (t table) fail(key, format string, args ...any) {
	if t.doc.err != nil {
		return
	}
	if key == "" || hasControl(key) {
		key = strconv.Quote(key)
	}
	t.doc.err = fmt.Errorf("%s%s: %s", t.place, key, fmt.Sprintf(format, args...))
}

// keys lists the table's keys in a fixed order, so that the same file always gives the same error.
func (t table) keys() []string {
	return slices.Sorted(maps.Keys(t.values))
}

// allow refuses all but the known keys. One of strays, which belong elsewhere, gets the given advice.
func (t table) allow(known, strays []string, advice string) {
	for _, key := range t.keys() {
		switch lower := strings.ToLower(key); {
		case slices.Contains(known, lower):
		case slices.Contains(strays, lower):
			t.fail(key, "this key %s", advice)
		default:
			t.fail(key, "unknown key: %s", spelling.Advice(key, known))
		}
	}
	t.refuseTwins()
}

// refuseTwins refuses keys that differ only in case.
func (t table) refuseTwins() {
	seen := make(map[string]string, len(t.values))
	for _, key := range t.keys() {
		if twin, ok := seen[strings.ToLower(key)]; ok {
			t.fail(key, "given twice, also as %q", twin)
		}
		seen[strings.ToLower(key)] = key
	}
}

// get returns a key's value, or nil.
func (t table) get(key string) any {
	if value, ok := t.values[key]; ok {
		return value
	}
	for _, spelt := range t.keys() {
		if strings.ToLower(spelt) == key {
			return t.values[spelt]
		}
	}
	return nil
}

func (t table) has(key string) bool {
	return t.get(key) != nil
}

// as returns a key's value if it has the type that want describes.
func as[T any](t table, key, want string) (value T, ok bool) {
	raw := t.get(key)
	if value, ok = raw.(T); !ok && raw != nil {
		t.fail(key, "must be %s, not %s", want, describe(raw))
	}
	return value, ok
}

func (t table) boolean(key string) bool {
	value, _ := as[bool](t, key, "true or false")
	return value
}

// text reads a string that is not blank, and trims it.
func (t table) text(key string) string {
	value, ok := as[string](t, key, "text in quotes")
	value = strings.TrimSpace(t.plain(key, value))
	if ok && value == "" {
		t.fail(key, "is empty: give it a value or leave it out")
	}
	return value
}

// texts reads a list of strings.
func (t table) texts(key, example string) []string {
	items, _ := as[[]any](t, key, "a list such as "+example)
	var texts []string
	for _, item := range items {
		text, ok := item.(string)
		if !ok {
			t.fail(key, "each item must be text in quotes, not %s", describe(item))
		}
		texts = append(texts, t.plain(key, text))
	}
	return texts
}

// plain refuses control characters. A line break would start a new command for a member,
// and the others are what TOML makes of a Windows path in double quotes, such as "C:\temp\bin".
func (t table) plain(key, text string) string {
	if hasControl(text) {
		t.fail(key, "%q holds a line break or another control character; %s", text, backslashAdvice)
	}
	return text
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(char rune) bool {
		return unicode.In(char, unicode.Cc, unicode.Zl, unicode.Zp)
	})
}

// number reads a number from least to most. One that is absent is fallback.
func (t table) number(key string, least, most, fallback float64) float64 {
	raw := t.get(key)
	if raw == nil {
		return fallback
	}
	if value := toFloat(raw); value >= least && value <= most {
		return value
	}
	t.fail(key, "must be a number from %s to %s, not %s", formatFloat(least), formatFloat(most), describe(raw))
	return fallback
}

// whole reads a whole number from least to most, which may be written as 2e5.
func (t table) whole(key string, least, most float64) int64 {
	raw := t.get(key)
	if raw == nil {
		return 0
	}
	if value := toFloat(raw); value >= least && value <= most && value == math.Trunc(value) {
		return int64(value)
	}
	t.fail(key, "must be a whole number from %s to %s, not %s", formatFloat(least), formatFloat(most), describe(raw))
	return 0
}

// sub returns the table under a key, which is empty if the key is absent.
func (t table) sub(key, example string) table {
	values, _ := as[map[string]any](t, key, "a table such as "+example)
	return t.doc.table(t.place+key+".", values)
}

// list returns the tables under a key, whether written as [[key]] or as a list of inline tables.
// Each is called item in a message.
func (t table) list(key, item string) []map[string]any {
	const advice = "start each %s with the line [[%s]], in double brackets"
	switch value := t.get(key).(type) {
	case nil:
		return nil
	case []map[string]any:
		return value
	case []any:
		tables := make([]map[string]any, len(value))
		for i := range value {
			var ok bool
			if tables[i], ok = value[i].(map[string]any); !ok {
				t.fail(key, advice, item, key)
			}
		}
		return tables
	default:
		t.fail(key, advice, item, key)
		return nil
	}
}

// toFloat gives NaN, which is in no range, for a value that is not a number.
func toFloat(value any) float64 {
	switch value := value.(type) {
	case int64:
		return float64(value)
	case float64:
		return value
	default:
		return math.NaN()
	}
}

func formatFloat(value float64) string {
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// describe names a TOML value in a message.
func describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("the text %q", value)
	case bool, int64, float64:
		return fmt.Sprint(value)
	case map[string]any:
		return "a table"
	case []any, []map[string]any:
		return "a list"
	default:
		return "a date or time"
	}
}
