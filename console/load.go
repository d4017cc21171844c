package console

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Load runs the saved config, then autoexec.cfg, then the command line, so that
// each overrides the one before. Call it once, when all is registered. Whatever
// was set or bound before it is a default, and is not saved.
//
// args holds commands that each start with +, as in "+set", "fov", "100",
// "+connect", "host". Each of them is one word, whatever is in it.
//
// Mistakes in the files are printed, and the rest of a file still runs. Those
// on the command line are returned.
func (c *Console) Load(args []string) error {
	c.loaded = true
	c.loadFile(c.config.File, fromSavedConfig)
	c.loadFile("autoexec.cfg", fromAutoexec)

	statements, err := parseCommandLine(args)
	if err != nil {
		return err
	}
	var mistakes []error
	s := &script{out: c.config.Out, origin: fromCommandLine, lane: bufferLane, mistakes: &mistakes}
	c.start(s, frame{statements: statements})
	s.mistakes = nil // those after a wait are printed
	return errors.Join(mistakes...)
}

func (c *Console) loadFile(name string, origin origin) {
	s := &script{out: c.config.Out, origin: origin}
	switch text, err := c.readFile(name); {
	case err == nil:
		c.start(s, fileFrame(name, text))
	case !errors.Is(err, fs.ErrNotExist):
		s.fail(err)
	}
	// Another version may know these, so they get one line and not one each.
	if s.skipped == 1 {
		c.Printf("%v (skipped, and kept in the file)", s.firstSkipped)
	} else if s.skipped > 1 {
		c.Printf("%v (skipped with %d more, and kept in the file)", s.firstSkipped, s.skipped-1)
	}
}

func fileFrame(name, text string) frame {
	return frame{name: name, isFile: true, text: strings.TrimPrefix(text, byteOrderMark)}
}

func parseCommandLine(args []string) (statements []statement, err error) {
	var words []string // of the last statement
	for _, arg := range args {
		// These take a name and a value, which may well start with +.
		wantsMore := len(words) > 0 && len(words) < 3 && slices.Contains([]string{"set", "bind", "alias"}, strings.ToLower(words[0]))
		switch name, starts := strings.CutPrefix(arg, "+"); {
		case starts && !wantsMore:
			statements, words = append(statements, statement{}), []string{name}
		case words == nil:
			return nil, fmt.Errorf("unexpected argument %s; a console command starts with +, as in +set NAME VALUE", brief(arg))
		default:
			words = append(words, arg)
		}
		statements[len(statements)-1].words = words
	}
	return statements, nil
}

// readFile returns a file of the config folder, as it is.
func (c *Console) readFile(name string) (string, error) {
	if c.config.Dir == "" {
		return "", fmt.Errorf("%s: %w, as this program has no config folder", name, fs.ErrNotExist)
	}
	path := filepath.Join(c.config.Dir, name)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a plain file", path)
	case info.Size() > MaxFileBytes:
		return "", fmt.Errorf("%s is larger than the limit of %d MiB", path, MaxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if slices.Contains(data, 0) {
		return "", fmt.Errorf("%s is in UTF-16, or is not text; save it as plain text in UTF-8", path)
	}
	return string(data), err
}

func (c *Console) execFile(call Call) error {
	name := call.Args[0]
	// Other files of the folder, such as keys, would leak through error messages.
	if !strings.EqualFold(filepath.Ext(name), ".cfg") {
		name += ".cfg"
	}
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s is outside the config folder", brief(name))
	}
	text, err := c.readFile(name)
	if err != nil {
		return err
	}
	return call.script.push(fileFrame(name, text))
}

func (c *Console) configFiles([]string) []string {
	if c.config.Dir == "" {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(c.config.Dir), "*.cfg") // only a bad pattern fails
	return names
}
