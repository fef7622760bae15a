package textfile

import "fmt"

// Error is an entry of a file, such as a game or a line, that cannot be read. Reading can go on with the next.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }
