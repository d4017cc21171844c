package codegen

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// source returns an ecs.Source, with a line for each declaration. It depends
// only on what the file means, so comments and layout change no generated code.
func (g *goFile) source(path string) string {
	var text strings.Builder
	var report yamldoc.Report // the file has just been loaded, so there is nothing to report
	for _, section := range report.Map(report.ReadFile(path)) {
		switch {
		case section.Key.Text == "include":
		case len(section.Value.Pairs) == 0:
			fmt.Fprintf(&text, "%s: %s\n", section.Key.Flow(), section.Value.Flow())
		default:
			fmt.Fprintf(&text, "%s:\n", section.Key.Flow())
			for _, entry := range section.Value.Pairs {
				fmt.Fprintf(&text, "  %s: %s\n", entry.Key.Flow(), entry.Value.Flow())
			}
		}
	}
	name, err := filepath.Rel(g.schema.Root.Dir, path)
	if err != nil {
		name = path
	}
	// Flow leaves backquotes only inside double quotes, where YAML has an escape for them.
	return fmt.Sprintf("{Name: %s, YAML: `\n%s`}", strconv.Quote(filepath.ToSlash(name)), strings.ReplaceAll(text.String(), "`", `\x60`))
}
