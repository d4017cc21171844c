package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// writeKind shows all that makes one kind what it is, and where each part is written.
func writeKind(out *strings.Builder, s *schema.Schema, kind *schema.Kind) error {
	names := displayNames(s)
	fmt.Fprintf(out, "%s (%s)\n", names[&kind.Decl], place(kind.Pos))
	if kind.Doc != "" {
		fmt.Fprintf(out, "  %s\n", oneLine(kind.Doc))
	}
	for base := kind.Extends; base != nil; base = base.Extends {
		fmt.Fprintf(out, "  extends %s (%s)\n", names[&base.Decl], place(base.Pos))
	}
	if names := interest(kind); names != nil {
		fmt.Fprintf(out, "  interest: %s\n", strings.Join(names, ", "))
	}
	if kind.Transient() {
		out.WriteString("  save: false\n")
	}

	setters := settersOf(s, names)
	for _, m := range kind.Members {
		fmt.Fprintf(out, "\n%s: %s (%s)\n", names[&m.Component.Decl], reason(names, kind, m), place(m.Pos))
		if audience := m.Component.Replicate; audience != "" {
			fmt.Fprintf(out, "  replicate: %s\n", audience)
		}
		if m.Component.Transient {
			out.WriteString("  save: false\n")
		}
		if fields := derived(m.Component); fields != nil {
			fmt.Fprintf(out, "  derives: %s\n", strings.Join(fields, ", "))
		}
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		var rows strings.Builder
		if len(m.Component.Fields) > 0 {
			rows.WriteString("  field\t\tsent to\tset by\tvalue\n")
		}
		for i, field := range m.Component.Fields {
			setter := "-"
			if value := m.Values[i]; value != nil {
				setter = setters[value] + " (" + place(value.Pos) + ")"
			}
			fmt.Fprintf(&rows, "  %s\t%s\t%s\t%s\t%s\n", field.Name, role(field)+traits(field), audience(field), setter, valueText(field, m.Values[i]))
		}
		_, _ = table.Write([]byte(rows.String())) // Flush has any error
		if err := table.Flush(); err != nil {
			return err
		}
		for _, thinker := range m.Component.Thinkers {
			fmt.Fprintf(out, "  thinker %s: %s\n", thinker.Name, period(thinker))
		}
	}

	if len(kind.Dispatch) > 0 {
		out.WriteString("\nHandlers, in order:\n")
	}
	for _, d := range kind.Dispatch {
		fmt.Fprintf(out, "  %s: %s\n", names[&d.Message.Decl], strings.Join(componentNames(names, d.To), ", "))
	}
	out.WriteString("\nEvery client knows these values. \"sent to\" says who learns of an entity's own.\n")
	return nil
}

// settersOf names what each value in the schema belongs to.
func settersOf(s *schema.Schema, names map[*schema.Decl]string) map[*schema.Value]string {
	setters := map[*schema.Value]string{}
	note := func(uses []schema.Use, by string) {
		for _, use := range uses {
			for _, setting := range use.Settings {
				setters[setting.Value] = by
			}
		}
	}
	for _, c := range s.Components {
		note(c.Requires, names[&c.Decl])
		for _, field := range c.Fields {
			setters[field.Default] = "amend"
			setters[field.Declared.Default] = "default"
		}
	}
	for _, kind := range s.Kinds {
		note(kind.Uses, names[&kind.Decl])
	}
	for _, pkg := range s.Packages {
		for _, amendment := range pkg.KindAmendments {
			note(amendment.Uses, "amend")
		}
	}
	return setters
}

// place returns FILE:LINE, by a path from the working folder if that is shorter.
func place(pos schema.Pos) string {
	file := pos.File
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, file); err == nil && len(relative) < len(file) {
			file = relative
		}
	}
	return fmt.Sprintf("%s:%d", yamldoc.Printable(file), pos.Line)
}

// oneLine escapes what is not printable, but for the joiners that emoji and some scripts are written with.
func oneLine(text string) string {
	var line strings.Builder
	for _, char := range strings.Join(strings.Fields(text), " ") {
		if unicode.Is(unicode.Join_Control, char) {
			line.WriteRune(char)
		} else {
			line.WriteString(yamldoc.Printable(string(char)))
		}
	}
	return line.String()
}

func role(field *schema.Field) string {
	if field.Parameter {
		return "parameter"
	}
	return "state"
}

func audience(field *schema.Field) string {
	if field.Replicate == "" {
		return "none"
	}
	return field.Replicate
}

func valueText(field *schema.Field, value *schema.Value) string {
	switch {
	case value != nil && !value.Open && field.Type.Base == schema.String:
		return fmt.Sprintf("%q", value.Text)
	case value != nil && !value.Open:
		return yamldoc.Printable(value.Text)
	case field.Parameter:
		return "(given at spawn)"
	}
	switch t := field.Type; t.Base {
	case schema.Bool:
		return "false"
	case schema.EnumType:
		return t.Enum.Values[0].Name
	case schema.Entity, schema.KindRef, schema.FlagsType:
		return "none"
	case schema.Vec2, schema.Vec3:
		return "[0" + strings.Repeat(", 0", t.Base.Axes()-1) + "]"
	case schema.Quat:
		return "[0, 0, 0, 1]"
	case schema.Duration, schema.Time:
		return "0s"
	case schema.String, schema.Bytes:
		return `""`
	case schema.List, schema.Array:
		return "[]"
	case schema.StructType:
		return "{}"
	}
	return "0"
}

func period(thinker schema.Thinker) string {
	switch {
	case thinker.Field != nil:
		return "every " + thinker.Field.Name
	case thinker.Period > 0:
		return fmt.Sprint("every ", time.Duration(thinker.Period)*time.Millisecond)
	}
	return "manual"
}
