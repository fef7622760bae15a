package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// Plan is all that a command reads and writes. An empty path stands for no file.
type Plan struct {
	// Inputs are the files that must come to no harm: games, configs, executables and the like.
	Inputs []string
	// Stdin is standard input, if the command reads it.
	Stdin io.Reader
	// Stdout is standard output, which the shell may have sent to a file.
	Stdout  io.Writer
	Outputs []Output
	// Force allows an output of another kind, or a [New] one that exists. It never allows a clash.
	Force bool
}

// Output is a file that a command writes.
type Output struct {
	Path string
	// Kind is empty if the command reads the file before it writes, and judges for itself.
	Kind Kind
	Mode Mode
}

// Mode says what becomes of an output that exists.
type Mode int

// The modes.
const (
	// Replace replaces a file of the same kind.
	Replace Mode = iota
	// New replaces nothing, for a file that people edit.
	New
	// Append adds to a file of the same kind, or to text of no known kind.
	Append
)

// Refusal is the error of a command line that would destroy a file.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// use is a file in a plan, under the name that the user knows it by.
type use struct {
	identity
	name string
}

// Check makes sure that no output is also an input or another output, that each can be written,
// and that none would take the place of something else. It changes no file.
func (p Plan) Check() error {
	if err := p.checkClashes(); err != nil {
		return err
	}
	for _, out := range p.outputs() {
		if err := out.check(p.Force); err != nil {
			return err
		}
	}
	return nil
}

// Printer returns standard output. If the plan has files to write, it drops what it is given
// once its reader has gone, so that they are still written.
func (p Plan) Printer() io.Writer {
	if len(p.outputs()) == 0 {
		return p.Stdout
	}
	return optional{p.Stdout}
}

func (p Plan) outputs() []Output {
	return slices.DeleteFunc(slices.Clone(p.Outputs), func(out Output) bool { return out.Path == "" })
}

func (p Plan) checkClashes() error {
	used := []use{{identifyStream(p.Stdin), "standard input"}}
	for _, path := range p.Inputs {
		if path != "" {
			used = append(used, use{identify(path), "the input " + path})
		}
	}
	written := []use{{identifyStream(p.Stdout), "standard output"}}
	for _, out := range p.outputs() {
		written = append(written, use{identify(out.Path), "the output " + out.Path})
	}
	for _, out := range written {
		for _, other := range used {
			if out.equals(other.identity) {
				return Refusal(fmt.Sprintf("%s is the same file as %s, which would be overwritten while it is in use: "+
					"give the output a file of its own", out.name, other.name))
			}
		}
		used = append(used, out)
	}
	return nil
}

func (o Output) check(force bool) error {
	if _, err := os.Lstat(o.Path); err == nil && o.Mode == New && !force {
		return fmt.Errorf("%s already exists: give --force to replace it, or --out for another file", o.Path)
	}
	info, err := os.Stat(o.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return tryDraft(o.Path)
	case err != nil:
		return cannotWrite(o.Path, err)
	case info.IsDir():
		return cannotWrite(o.Path, errors.New("it is a folder"))
	case !info.Mode().IsRegular():
		return nil // To open a pipe and close it again would end its reader.
	}
	if !force && o.Kind != "" && info.Size() > 0 {
		if err := o.checkKind(); err != nil {
			return err
		}
	}
	// A rename would not ask whether the file is read-only.
	file, err := os.OpenFile(o.Path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(o.Path, err)
	}
	if err := file.Close(); err != nil || o.Mode == Append || info.Size() == 0 {
		return err
	}
	return tryDraft(o.Path)
}

func (o Output) checkKind() error {
	switch held, err := kindOf(o.Path); {
	case err != nil:
		return err
	case held == o.Kind, held == blank, held == otherText && o.Mode == Append:
		return nil
	case o.Mode == Append:
		return Refusal(fmt.Sprintf("%s holds %s, not %s: name another file", o.Path, held, o.Kind))
	default:
		return Refusal(fmt.Sprintf("%s holds %s, not %s: name another file, or give --force to overwrite it", o.Path, held, o.Kind))
	}
}

func tryDraft(path string) error {
	draft, err := Create(path)
	if err == nil {
		draft.Discard()
	}
	return err
}

// cannotWrite blames the path that the user gave, and not a draft's.
func cannotWrite(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
