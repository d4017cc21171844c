package inspect

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

const needsGenerate = "a change of structure needs `go generate` and a restart"

// fact is one part of a schema that generated code depends on.
type fact struct {
	what, is string
	pos      schema.Pos
	within   string // the what of the fact that it is a part of
}

// structure is all of a schema but its values, docs and earlier names.
type structure []fact

func structureOf(s *schema.Schema) (facts structure) {
	for _, pkg := range s.Packages {
		for _, enum := range pkg.Enums {
			facts.add("", "the type "+enum.Qualified(), enum.Pos, "%s %s", map[bool]string{false: "enum", true: "flags"}[enum.Flags],
				listed(enum.Values, func(v *schema.EnumValue) string { return v.Name }))
		}
		for _, st := range pkg.Structs {
			facts.addGroup("the struct ", &st.Decl, st.Fields)
		}
		for i, records := range [][]*schema.Message{pkg.Messages, pkg.Commands, pkg.Events} {
			for _, m := range records {
				what := facts.addGroup([]string{"the message ", "the command ", "the event "}[i], &m.Decl, m.Fields)
				facts.add(what, "the delivery of "+what, m.Pos, "to %s, reliable %v", m.To, m.Reliable)
			}
		}
		facts.addGroup("", &schema.Decl{Name: "input", Package: pkg, Pos: pkg.Pos}, pkg.Input)
		facts.add("", "mandatory_components of "+pkg.Name, pkg.Pos, "%s", listed(pkg.Mandatory, usedName))
	}
	for _, c := range s.Components {
		facts.addComponent(c)
	}
	for _, kind := range s.Kinds {
		what := "the kind " + kind.Qualified()
		facts.add("", what, kind.Pos, "%s", listed(kind.Members, func(m *schema.Member) string { return m.Component.Name }))
		var open []string
		for _, m := range kind.Members {
			for i, field := range m.Component.Fields {
				if isOpen(field, m.Values[i]) {
					open = append(open, m.Component.Name+"."+field.Name)
				}
			}
		}
		facts.add(what, "what "+kind.Qualified()+" leaves open", kind.Pos, "[%s]", strings.Join(open, ", "))
	}
	return facts
}

func (s *structure) add(within, what string, pos schema.Pos, format string, args ...any) {
	*s = append(*s, fact{what, fmt.Sprintf(format, args...), pos, within})
}

func (s *structure) addComponent(c *schema.Component) {
	what := s.addGroup(map[bool]string{false: "the component ", true: "the resource "}[c.Resource], &c.Decl, c.Fields)
	s.add(what, "what "+c.Qualified()+" requires", c.Pos, "%s", listed(c.Requires, func(use schema.Use) string {
		if !c.Resource {
			return usedName(use)
		}
		// A world has no tuned values for what one resource sets in another.
		return usedName(use) + listed(use.Settings, func(s schema.Setting) string { return s.Field.Name + ": " + s.Value.Text })
	}))
	s.add(what, "the replicate of "+c.Qualified(), c.Pos, "%s", cmp.Or(c.Replicate, "not given"))
	s.add(what, "what "+c.Qualified()+" handles", c.Pos, "%s", listed(c.Handlers, func(h schema.Handler) string {
		if len(h.Before) == 0 {
			return h.Message.Name
		}
		return h.Message.Name + " before " + listed(h.Before, func(c *schema.Component) string { return c.Name })
	}))
	for _, thinker := range c.Thinkers {
		period := (time.Duration(thinker.Period) * time.Millisecond).String()
		if thinker.Field != nil {
			period = thinker.Field.Name
		}
		s.add(what, "the thinker "+c.Qualified()+"."+thinker.Name, thinker.Pos, "every %s", period)
	}
}

func (s *structure) addGroup(sort string, d *schema.Decl, fields []*schema.Field) (what string) {
	what = sort + d.Qualified()
	s.add("", what, d.Pos, "")
	for _, field := range fields {
		s.add(what, "the field "+d.Qualified()+"."+field.Name, field.Pos, "%s", describeField(field))
	}
	return what
}

func describeField(f *schema.Field) string {
	parts := []string{f.Type.String()}
	option := func(set bool, text string) {
		if set {
			parts = append(parts, text)
		}
	}
	option(f.Parameter, "parameter")
	option(isOpen(f, f.Default), "no default")
	for i, bound := range []*schema.Value{f.Min, f.Max, f.Step} {
		if bound != nil {
			parts = append(parts, fmt.Sprint([]string{"min ", "max ", "step "}[i], cmp.Or(bound.Float, float64(bound.Int), float64(bound.Uint))))
		}
	}
	option(f.Replicate != "", "replicate "+f.Replicate)
	option(f.Interpolate, "interpolated")
	option(f.Predicted, "predicted")
	if f.Rate != nil {
		parts = append(parts, "rate "+f.Rate.Name)
	}
	return strings.Join(parts, ", ")
}

func isOpen(field *schema.Field, v *schema.Value) bool {
	return field.Parameter && (v == nil || v.Open)
}

func usedName(use schema.Use) string { return use.Component.Name }

func listed[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func (s structure) index() map[string]fact {
	byWhat := make(map[string]fact, len(s))
	for _, f := range s {
		byWhat[f.what] = f
	}
	return byWhat
}

// reportChanges names how now differs from s. What has no place of its own is put at file.
func (s structure) reportChanges(now structure, file schema.Pos, report *yamldoc.Report) {
	errors, before, after := report.ErrorCount(), s.index(), now.index()
	changed := func(pos schema.Pos, format string, args ...any) {
		if pos.File == "" || strings.HasPrefix(pos.File, builtFolder) {
			pos = file
		}
		report.Errorf(pos, "%s; %s", fmt.Sprintf(format, args...), needsGenerate)
	}
	has := func(index map[string]fact, what string) bool { return what == "" || index[what].what != "" }
	for _, f := range now {
		switch old := before[f.what]; {
		case !has(before, f.within):
		case !has(before, f.what):
			changed(f.pos, "%s is new", f.what)
		case old.is != f.is:
			changed(f.pos, "%s was %s, and is now %s", f.what, old.is, f.is)
		}
	}
	for _, f := range s {
		if has(after, f.within) && !has(after, f.what) {
			changed(after[f.within].pos, "%s is gone", f.what)
		}
	}
	for i := 0; i < min(len(s), len(now)) && report.ErrorCount() == errors; i++ {
		if now[i].what != s[i].what {
			changed(now[i].pos, "%s has moved ahead of %s", now[i].what, s[i].what)
		}
	}
}
