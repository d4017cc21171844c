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
	file, err := parseArgs(flags, args, schema.FileName)
	if err != nil {
		return err
	}
	s, err := schema.Load(file, schema.Options{Explore: true})
	if err != nil {
		return err
	}
	if len(s.Warnings) > 0 {
		fmt.Fprintln(warnings, s.Warnings)
	}
	if *asJSON {
		return writeJSON(out, s)
	}
	writeListing(out, s)
	return nil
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
			fmt.Fprintf(out, "  %s%s\n", names[&m.Component.Decl], reason(names, kind, m))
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

func reason(names map[*schema.Decl]string, kind *schema.Kind, m *schema.Member) string {
	switch {
	case m.Reason == schema.Mandatory:
		return " (mandatory)"
	case m.Reason == schema.Required:
		return " (required by " + names[&m.RequiredBy.Decl] + ")"
	case m.ListedBy != kind:
		return " (from " + names[&m.ListedBy.Decl] + ")"
	case m.Reason == schema.Amended:
		return " (added by amend)"
	}
	return ""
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
