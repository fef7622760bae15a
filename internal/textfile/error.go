package textfile

import "fmt"

// MaxSkip is the most bytes of one oversized entry that a reader passes over in search of the next.
const MaxSkip = 64 << 20

// ErrEndless ends the reading of a file whose entry is longer than MaxSkip, as that of a device may be.
var ErrEndless = fmt.Errorf("the entry has no end within the limit of %d MB, so the rest is not read", MaxSkip>>20)

// Error is an entry of a file, such as a game or a line, that cannot be read. Reading can go on with the next.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }
