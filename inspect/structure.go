package inspect

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/sources"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

const needsGenerate = "a change of structure needs `go generate` and a restart"

// reportDifferences reports each at its line in now. What has no line of its own is put at file.
func reportDifferences(differences []model.Difference, now *schema.Schema, file schema.Pos, report *yamldoc.Report) {
	if len(differences) == 0 {
		return
	}
	positions := positionsOf(now)
	for _, d := range differences {
		pos := positions[d.At]
		if pos.File == "" || strings.HasPrefix(pos.File, sources.Folder) {
			pos = file
		}
		report.Errorf(pos, "%s %s; %s", d.Subject, describeChange(d), needsGenerate)
	}
}

func describeChange(d model.Difference) string {
	switch d.Change {
	case model.Added:
		return "is new"
	case model.Removed:
		return "is gone"
	case model.Moved:
		return "has moved ahead of " + d.Old
	}
	return fmt.Sprintf("was %s, and is now %s", d.Old, d.New)
}

// positionsOf returns where each declaration is in the files.
func positionsOf(s *schema.Schema) map[model.Decl]schema.Pos {
	positions := map[model.Decl]schema.Pos{}
	add := func(section, name string, pos schema.Pos, fields []*schema.Field) {
		positions[model.Decl{Section: section, Name: name}] = pos
		for _, field := range fields {
			positions[model.Decl{Section: "field", Name: name + "." + field.Name}] = field.Pos
		}
	}
	for _, pkg := range s.Packages {
		add("input", pkg.Name+".Input", pkg.Pos, pkg.Input)
		for _, enum := range pkg.Enums {
			add("type", enum.Qualified(), enum.Pos, nil)
		}
		for _, st := range pkg.Structs {
			add("struct", st.Qualified(), st.Pos, st.Fields)
		}
		for section, records := range map[string][]*schema.Message{"message": pkg.Messages, "command": pkg.Commands, "event": pkg.Events} {
			for _, r := range records {
				add(section, r.Qualified(), r.Pos, r.Fields)
			}
		}
	}
	for _, c := range s.Components {
		section := "component"
		if c.Resource {
			section = "resource"
		}
		add(section, c.Qualified(), c.Pos, c.Fields)
		for _, thinker := range c.Thinkers {
			add("thinker", c.Qualified()+"."+thinker.Name, thinker.Pos, nil)
		}
	}
	for _, kind := range s.Kinds {
		add("kind", kind.Qualified(), kind.Pos, nil)
	}
	return positions
}
