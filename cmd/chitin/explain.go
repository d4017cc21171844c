package main

import (
	"flag"
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

func explainCommand(flags *flag.FlagSet, args []string, out, warnings *strings.Builder) error {
	asJSON := flags.Bool("json", false, "")
	file, kindName := schema.FileName, ""
	if err := parseArgs(flags, args, &file, &kindName); err != nil {
		return err
	}
	s, err := schema.Load(file, schema.Options{Explore: true})
	if err != nil {
		return err
	}
	if len(s.Warnings) > 0 {
		fmt.Fprintln(warnings, s.Warnings)
	}
	kinds, resources := s.Kinds, s.Resources
	if kindName != "" {
		kind, err := findKind(s, kindName)
		if err != nil {
			return err
		}
		kinds, resources = []*schema.Kind{kind}, nil
	}
	switch {
	case *asJSON:
		return writeJSON(out, s, kinds, resources)
	case kindName != "":
		return writeKind(out, s, kinds[0])
	}
	writeListing(out, s)
	return nil
}

// findKind takes a name as the listing shows it, or qualified.
func findKind(s *schema.Schema, name string) (*schema.Kind, error) {
	names, known := displayNames(s), []string{}
	for _, kind := range s.Kinds {
		if names[&kind.Decl] == name || kind.Qualified() == name {
			return kind, nil
		}
		known = append(known, names[&kind.Decl])
	}
	return nil, fmt.Errorf("the schema has no kind %s%s", yamldoc.Quote(name), yamldoc.Hint(name, known))
}

// displayNames gives each declaration its bare name, but qualifies an imported
// one whose name another of its sort shares.
func displayNames(s *schema.Schema) map[*schema.Decl]string {
	var components, messages, kinds []*schema.Decl
	for _, pkg := range s.Packages {
		for _, c := range pkg.Components {
			components = append(components, &c.Decl)
		}
		for _, m := range pkg.Messages {
			messages = append(messages, &m.Decl)
		}
		for _, k := range pkg.Kinds {
			kinds = append(kinds, &k.Decl)
		}
	}
	names := map[*schema.Decl]string{}
	for _, sort := range [][]*schema.Decl{components, messages, kinds} {
		uses := map[string]int{}
		for _, d := range sort {
			uses[d.Name]++
		}
		for _, d := range sort {
			names[d] = d.Name
			if uses[d.Name] > 1 && d.Package != s.Root {
				names[d] = d.Qualified()
			}
		}
	}
	return names
}

func componentNames(names map[*schema.Decl]string, components []*schema.Component) []string {
	list := make([]string, len(components))
	for i, c := range components {
		list[i] = names[&c.Decl]
	}
	return list
}

func writeListing(out *strings.Builder, s *schema.Schema) {
	names := displayNames(s)
	for _, kind := range s.Kinds {
		fmt.Fprintln(out, names[&kind.Decl])
		for _, m := range kind.Members {
			line := names[&m.Component.Decl]
			if why := reason(names, kind, m); why != listed {
				line += " (" + why + ")"
			}
			fmt.Fprintf(out, "  %s\n", line)
			writeValues(out, m)
		}
		for _, d := range kind.Dispatch {
			fmt.Fprintf(out, "  on %s: %s\n", names[&d.Message.Decl], strings.Join(componentNames(names, d.To), ", "))
		}
		fmt.Fprintln(out)
	}
	if len(s.Resources) > 0 {
		fmt.Fprintln(out, "resources")
	}
	for _, m := range s.Resources {
		fmt.Fprintf(out, "  %s\n", names[&m.Component.Decl])
		writeValues(out, m)
	}
}

// listed is the reason of a component that its kind names itself.
const listed = "listed"

func reason(names map[*schema.Decl]string, kind *schema.Kind, m *schema.Member) string {
	switch {
	case m.Reason == schema.Mandatory:
		return "mandatory"
	case m.Reason == schema.Required:
		return "required by " + names[&m.RequiredBy.Decl]
	case m.ListedBy != kind:
		return "from " + names[&m.ListedBy.Decl]
	case m.Reason == schema.Amended:
		return "added by amend"
	}
	return listed
}

func writeValues(out *strings.Builder, m *schema.Member) {
	for i, field := range m.Component.Fields {
		if value := m.Values[i]; value != nil && !value.Open {
			fmt.Fprintf(out, "    %s: %s\n", field.Name, yamldoc.Printable(value.Text))
		} else if field.Parameter {
			fmt.Fprintf(out, "    %s: (given at spawn)\n", field.Name)
		}
	}
}
