package votelog

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// fill gives every field of a value something other than zero.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() || field.Anonymous {
				fill(v.Field(i))
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.String:
		v.SetString(`<"é">`)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float64:
		v.SetFloat(-0.25)
	case reflect.Int, reflect.Int64:
		v.SetInt(-10)
	}
}

func fullLine(tb testing.TB) (Record, string) {
	tb.Helper()
	var record Record
	fill(reflect.ValueOf(&record).Elem())
	line, err := json.Marshal(record)
	if err != nil {
		tb.Fatal(err)
	}
	return record, string(line)
}

func TestTheScannerKnowsEveryKey(t *testing.T) {
	want, line := fullLine(t)
	for _, line := range []string{line, strings.NewReplacer(`":`, `": `, ",", ", ").Replace(line)} {
		s := scanner{rest: line}
		if got := s.record(); !s.finished() || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is scanned as %+v, finished: %v", line, got, s.finished())
		}
	}
}

func TestEveryBeginningOfALineIsCutShort(t *testing.T) {
	_, line := fullLine(t)
	for end := 1; end < len(line); end++ {
		if _, err := decode(line[:end]); err == nil || !isCutShort(line[:end]) {
			t.Errorf("%s: the error is %v, and it is not taken for cut short", line[:end], err)
		}
	}
}

// FuzzDecode holds the scanner to encoding/json.
func FuzzDecode(f *testing.F) {
	fixture, err := os.ReadFile("testdata/v1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	_, full := fullLine(f)
	for _, line := range append(strings.Split(string(fixture), "\n"), full,
		`{"ply":01}`, `{"ply":1.0}`, `{"ply":- 1}`, `{"ply":1,}`, `{"PLY":1}`, `{"ply":1} x`, `{"ply":99999999999999999999}`,
		`{"fen":"\x"}`, "{\"fen\":\"\t\"}", `{"chess960":truer}`, `{"time":"today"}`, `{"ballots":null}`, `{"ballots":[]}`,
		`{"ballots":[{"weight":1e-7,"wdl":[1,2]}]}`, `{"ballots":[{"weight":1.}]}`, `{"ballots":[{"cp":1}],"ballots":[{}]}`,
	) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if !utf8.ValidString(line) {
			t.Skip("a file's text is mended before it is decoded")
		}
		var want Record
		wantErr := json.Unmarshal([]byte(line), &want)
		if got, err := decode(line); (err == nil) != (wantErr == nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is decoded as\n%+v, %v; want\n%+v, %v", line, got, err, want, wantErr)
		}
	})
}
