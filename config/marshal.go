package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/quorum/quorum/voters"
)

// Comments are what [Marshal] says beside a config's keys. Any text is safe in them.
type Comments struct {
	// Head opens the file, and Foot ends it.
	Head, Foot string
	// Keys holds a remark for each key of the committee or of a member, such as "master" or "weight".
	// It follows that key wherever it is written.
	Keys map[string]string
	// Members holds the lines that stand above a member, by its name.
	Members map[string]string
}

// Marshal returns the text of a file at path that means what cfg does: its paths and commands lead
// where they led from cfg.Path. Keys that have their defaults are left out, but for the policy, the
// master and the names. It fails if the result would not be a valid config.
func Marshal(cfg Config, path string, comments Comments) ([]byte, error) {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	w := writer{cfg: cfg, folder: folder, comments: comments}
	w.comment(comments.Head)
	w.committee()
	for _, policy := range slices.Sorted(maps.Keys(cfg.Settings)) {
		w.settings(policy)
	}
	if cfg.Script != "" {
		w.paragraph()
		w.table("[script]")
		w.line("file", w.path(cfg.Script))
	}
	for _, member := range cfg.Members() {
		w.member(member)
	}
	for _, phase := range cfg.Phases {
		w.phase(phase)
	}
	if comments.Foot != "" {
		w.paragraph()
		w.comment(comments.Foot)
	}
	if w.err == nil {
		_, w.err = parse(w.Bytes(), path)
	}
	if w.err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, w.err)
	}
	return w.Bytes(), nil
}

// A writer turns a config into a file in folder.
type writer struct {
	tomlText
	cfg      Config
	folder   string
	comments Comments
}

func (w *writer) committee() {
	cfg := w.cfg
	w.paragraph()
	w.remarks = w.comments.Keys
	w.set("policy", string(cfg.Policy))
	w.set("master", cfg.Master)
	w.set("parallel", cfg.Parallel)
	w.set("threads", cfg.Threads)
	w.set("strict", cfg.Strict)
	w.set("rules", string(unless(Chess, cfg.Rules)))
	w.set("log", w.path(cfg.Log))
	var folders []string
	for _, folder := range cfg.Syzygy {
		folders = append(folders, w.path(folder))
	}
	w.set("syzygy", folders)
	w.set("trust_mates", cfg.TrustMates)
	w.set("book", w.path(cfg.Book))
	w.set("analysis_file", w.path(cfg.AnalysisFile))
	w.set("seed", cfg.Seed)
}

func (w *writer) settings(policy voters.Name) {
	w.paragraph()
	w.table("[" + string(policy) + "]")
	for _, key := range slices.Sorted(maps.Keys(w.cfg.Settings[policy])) {
		w.line(key, w.cfg.Settings[policy][key])
	}
}

func (w *writer) member(m Engine) {
	w.paragraph()
	w.comment(w.comments.Members[m.Name])
	w.table("[[engine]]")
	w.remarks = w.comments.Keys
	w.set("name", m.Name)
	w.set("role", string(m.Role))
	w.set("command", w.program(m.Command))
	if m.Plugin == BuiltinPlugin {
		w.set("plugin", m.Plugin)
	} else {
		w.set("plugin", w.program(m.Plugin))
	}
	w.set("sha256", m.SHA256)
	w.set("args", m.Args)
	w.set("dir", w.path(m.Dir))
	w.set("env", m.Env)
	w.set("isolated", m.Isolated)
	w.set("standby", m.Standby)
	// A weight means something only beside the others, so all are written or none.
	if m.Role != Human && slices.ContainsFunc(w.cfg.Engines, func(e Engine) bool { return e.Weight != 1 }) {
		w.set("weight", m.Weight)
	}
	w.set("scale", m.Scale.Lead)
	w.set("offset", m.Scale.Offset)
	w.set("time", unless(1, m.Time))
	w.limit(m.Limit)
	w.options("options", m.Options)
	w.options("unlisted_options", m.UnlistedOptions)
}

func (w *writer) limit(limit Limit) {
	if limit == (Limit{}) {
		return
	}
	w.table("[engine.limit]")
	w.set("depth", limit.Depth)
	w.set("nodes", limit.Nodes)
	if limit.MoveTime != nil {
		w.line("movetime", limit.MoveTime.Milliseconds())
	}
}

func (w *writer) options(key string, options []Option) {
	if len(options) > 0 {
		w.table("[engine." + key + "]")
	}
	for _, option := range options {
		w.line(option.Name, unquoted(option.Value))
	}
}

func (w *writer) phase(phase Phase) {
	w.paragraph()
	w.table("[[phase]]")
	w.set("max_pieces", phase.MaxPieces)
	w.set("from_move", phase.FromMove)
	w.set("policy", string(phase.Policy))
	w.set("master", phase.Master)
	w.set("members", phase.Members)
}

// unless returns value, or the zero that is left out of a file if value is the default.
func unless[T comparable](fallback, value T) (zero T) {
	if value == fallback {
		return zero
	}
	return value
}

// path spells an absolute path from the file's folder if it lies there, so that the two can move together.
func (w *writer) path(path string) string {
	relative, err := filepath.Rel(w.folder, path)
	// A leading "~" or space would be read as something else.
	if err != nil || !filepath.IsLocal(relative) || strings.HasPrefix(relative, "~") || strings.IndexFunc(relative, unicode.IsSpace) == 0 {
		return path
	}
	return filepath.ToSlash(relative)
}

// program keeps the spelling of an executable, unless that would mean another one in the file's folder.
func (w *writer) program(command string) string {
	if command == "" {
		return ""
	}
	was := locate(command, w.cfg.folder())
	if was == locate(command, w.folder) {
		return command
	}
	return cmp.Or(was, command)
}

// locate returns where a command leads from a folder: its executable, the place where a missing one
// would be, or "" for a bare name that is nowhere.
func locate(command, folder string) string {
	path, err := FindCommand(command, folder)
	if err != nil && strings.ContainsAny(command, `/\`) {
		path, _ = resolve(command, folder) // That of another system leads nowhere.
	}
	return path
}
