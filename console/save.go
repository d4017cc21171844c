package console

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/atomicfile"
)

// setting is what a line of the saved config decides.
type setting struct {
	kind settingKind
	name string // in lower case; empty for all of that kind
}

type settingKind uint8

const (
	noSetting settingKind = iota
	varSetting
	bindSetting
	aliasSetting
)

// change is a setting and the line that now gives it, which is empty for none.
type change struct {
	setting
	line string
}

func (s setting) covers(other setting) bool {
	return s == other || s.kind == other.kind && s.name == ""
}

// remember notes a change for the next save, unless it is for this run only.
func (c *Console) remember(changed setting, line string) {
	if !c.loaded || c.current != nil && c.current.origin != fromUser {
		return
	}
	c.changes = slices.DeleteFunc(c.changes, func(old change) bool { return changed.covers(old.setting) })
	c.changes = append(c.changes, change{changed, line})
}

// Save writes into the saved config the [Saved] variables, binds and aliases
// that changed since [Console.Load] or the last Save, apart from changes made by
// autoexec.cfg or the command line. With no change it does nothing.
//
// The rest of the file stays as it is now: comments, settings that this program
// does not know, and those that another has written meanwhile. The file is
// replaced atomically. After an error it is untouched, and Save may be tried again.
func (c *Console) Save() error {
	if len(c.changes) == 0 || c.config.Dir == "" {
		return nil
	}
	old, err := c.readFile(c.config.File)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = replaceFile(filepath.Join(c.config.Dir, c.config.File), c.merge(old))
	}
	if err != nil {
		return fmt.Errorf("settings were not saved: %w", err)
	}
	c.changes = nil
	return nil
}

// merge returns a config without what the changes replace, and with them at the
// end, where no unbindall or exec can undo them.
func (c *Console) merge(old string) string {
	changed := map[setting]bool{}
	for _, change := range c.changes {
		changed[change.setting] = true
	}
	var out strings.Builder
	old, marked := strings.CutPrefix(old, byteOrderMark)
	if marked {
		out.WriteString(byteOrderMark)
	}
	_, newline, _ := cutLine(old)
	newline = cmp.Or(newline, "\n")
	for line, ending := range lines(old) {
		if kept := c.without(changed, line); kept != "" || line == "" {
			out.WriteString(kept + cmp.Or(ending, newline))
		}
	}
	for _, change := range c.changes {
		if change.line != "" {
			out.WriteString(change.line + newline)
		}
	}
	return out.String()
}

// without returns a line less its statements about the changed settings.
func (c *Console) without(changed map[setting]bool, line string) string {
	statements, _ := parseLine(line) // a malformed line has none, and is kept
	var kept []string
	for _, s := range statements {
		if about := c.settingOf(s.words); !changed[about] && !changed[setting{kind: about.kind}] {
			kept = append(kept, line[s.start:s.end])
		}
	}
	if len(kept) == len(statements) {
		return line
	}
	comment := strings.TrimLeftFunc(line[statements[len(statements)-1].end:], endsWord)
	if comment != "" {
		kept = append(kept, comment)
	}
	return strings.Join(kept, "; ")
}

func (c *Console) settingOf(words []string) setting {
	first := strings.ToLower(words[0])
	kind := noSetting
	switch first {
	case "unbindall":
		return setting{kind: bindSetting}
	case "set", "reset", "toggle":
		kind = varSetting
	case "bind", "unbind":
		kind = bindSetting
	case "alias", "unalias":
		kind = aliasSetting
	}
	switch {
	case len(words) < 2 || words[1] == "" && kind != noSetting:
		return setting{}
	case c.vars[first] != nil:
		return setting{varSetting, first}
	}
	return setting{kind, strings.ToLower(words[1])}
}

// replaceFile gives path its new text in one step, keeping its mode and any link to it.
func replaceFile(path, text string) error {
	if len(text) > MaxFileBytes {
		return fmt.Errorf("%s would be larger than the limit of %d MiB", path, MaxFileBytes>>20)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text), 0o600)
}
