package votelog

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// scanner reads plain JSON from valid UTF-8. At anything else it gives up, and what it returns means nothing.
type scanner struct {
	rest   string
	gaveUp bool
}

func (s *scanner) giveUp() {
	s.rest, s.gaveUp = "", true
}

func (s *scanner) require(holds bool) bool {
	if !holds {
		s.giveUp()
	}
	return holds
}

func (s *scanner) finished() bool {
	s.skipSpaces()
	return s.rest == "" && !s.gaveUp
}

func (s *scanner) skipSpaces() {
	for s.rest != "" && s.rest[0] == ' ' {
		s.rest = s.rest[1:]
	}
}

// take passes over a character, if that is the next.
func (s *scanner) take(char byte) bool {
	if s.skipSpaces(); s.rest == "" || s.rest[0] != char {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// object yields each key of an object, whose value the caller must then read.
func (s *scanner) object(yield func(key string) bool) {
	for more := s.require(s.take('{')) && !s.take('}'); more; more = s.goesOn('}') {
		if key := s.text(); s.require(s.take(':')) && !yield(key) {
			return
		}
	}
}

func listOf[T any](s *scanner, room int, element func() T) []T {
	list := make([]T, 0, room)
	for more := s.require(s.take('[')) && !s.take(']'); more; more = s.goesOn(']') {
		list = append(list, element())
	}
	return list
}

// goesOn passes over a comma, or else over the end of a list or an object.
func (s *scanner) goesOn(end byte) bool {
	if s.take(',') {
		return true
	}
	s.require(s.take(end))
	return false
}

func (s *scanner) text() string {
	quoted, escapes := s.quoted()
	if !escapes {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	s.require(json.Unmarshal([]byte(quoted), &text) == nil)
	return text
}

// quoted returns a string as it is written, with its quotes.
func (s *scanner) quoted() (quoted string, escapes bool) {
	s.skipSpaces()
	rest := s.rest
	s.require(s.take('"'))
	for i := 1; !s.gaveUp && i < len(rest) && rest[i] >= ' '; i++ {
		switch rest[i] {
		case '\\':
			i, escapes = i+1, true
		case '"':
			s.rest = rest[i+1:]
			return rest[:i+1], escapes
		}
	}
	s.giveUp()
	return `""`, false
}

func (s *scanner) time() (t time.Time) {
	quoted, _ := s.quoted()
	s.require(t.UnmarshalJSON([]byte(quoted)) == nil)
	return t
}

func (s *scanner) boolean() bool {
	s.skipSpaces()
	value := strings.HasPrefix(s.rest, "true")
	rest, found := strings.CutPrefix(s.rest, strconv.FormatBool(value))
	s.rest = rest
	return s.require(found) && value
}

func (s *scanner) integer() int {
	value, err := strconv.Atoi(s.numeral())
	s.require(err == nil)
	return value
}

func (s *scanner) number() float64 {
	value, err := strconv.ParseFloat(s.numeral(), 64)
	s.require(err == nil)
	return value
}

// numeral returns a number that has no exponent, as it is written.
func (s *scanner) numeral() string {
	s.skipSpaces()
	start := s.rest
	s.rest = strings.TrimPrefix(s.rest, "-")
	if whole := s.digits(); s.require(len(whole) == 1 || whole != "" && whole[0] != '0') && strings.HasPrefix(s.rest, ".") {
		s.rest = s.rest[1:]
		s.require(s.digits() != "")
	}
	return start[:len(start)-len(s.rest)]
}

func (s *scanner) digits() (digits string) {
	end := 0
	for end < len(s.rest) && '0' <= s.rest[end] && s.rest[end] <= '9' {
		end++
	}
	digits, s.rest = s.rest[:end], s.rest[end:]
	return digits
}
