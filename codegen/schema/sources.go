package schema

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Source is a schema file without its includes, comments and layout.
type Source struct{ Name, YAML string }

// Sources returns the package's Files, named from dir, with a line for each
// declaration. They depend only on what the files mean.
func (p *Package) Sources(dir string) (sources []Source) {
	for i, path := range p.Files {
		name, err := filepath.Rel(dir, path)
		if err != nil {
			name = path
		}
		sources = append(sources, Source{Name: filepath.ToSlash(name), YAML: compact(p.roots[i])})
	}
	return sources
}

func compact(root *node) string {
	var text strings.Builder
	for _, section := range root.Pairs {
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
	return text.String()
}
