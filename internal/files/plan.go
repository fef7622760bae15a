package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"github.com/quorum/quorum/internal/textfile"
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
	// Force lets an output replace any file. It never allows a clash.
	Force bool
}

// Output is a file that a command writes.
type Output struct {
	Path string
	Mode Mode
}

// Mode says what becomes of an output that exists and is not empty.
type Mode int

// The modes.
const (
	// New replaces nothing, since a person may have written the file, or waited hours for it.
	New Mode = iota
	// Page replaces a page that Quorum wrote.
	Page
	// AddGames adds to a PGN file.
	AddGames
	// Resume is for a file that the command reads before it writes, and refuses itself if it is not its own.
	Resume
)

var (
	ownPage = regexp.MustCompile(`^\s*<!DOCTYPE html>\s*<html lang="en">(?s:.*)<title>([^<]* [-–] Quorum|Quorum analysis)</title>`)
	// games matches a tag or a first move, or the stub that a kill leaves of the first game.
	games = regexp.MustCompile(`^\s*(\[\w* ?)?$|(?m)^\s*(\[\w+\s+"|1\.\s*[a-hN][a-h1-8])`)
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
// and that none would replace what is not its to replace. It changes no file.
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
	if !force && info.Size() > 0 {
		if err := o.checkContent(); err != nil {
			return err
		}
	}
	// A rename would not ask whether the file is read-only.
	file, err := os.OpenFile(o.Path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(o.Path, err)
	}
	if err := file.Close(); err != nil || o.Mode == Resume || o.Mode == AddGames || info.Size() == 0 {
		return err
	}
	return tryDraft(o.Path)
}

// checkContent refuses a file that the output's mode leaves alone.
func (o Output) checkContent() error {
	switch {
	case o.Mode == Resume, o.Mode == Page && startsWith(o.Path, ownPage), o.Mode == AddGames && startsWith(o.Path, games):
		return nil
	case o.Mode == AddGames:
		return Refusal(o.Path + " is not a PGN file, so no games are added to it: name another file")
	case o.Mode == Page:
		return Refusal(o.Path + " already exists, and is not a page that Quorum wrote: name another file, or give --force to replace it")
	default:
		return Refusal(o.Path + " already exists: name another file, or give --force to replace it")
	}
}

// startsWith reports whether the head of a file can be read, and matches a pattern.
func startsWith(path string, pattern *regexp.Regexp) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _, err := textfile.Head(file)
	return err == nil && pattern.MatchString(textfile.Text(head))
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
