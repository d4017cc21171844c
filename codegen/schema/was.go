package schema

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// checkWas reports earlier names that are no names, or that a save could not tell apart.
// It leaves those of components' fields that include a component to checkMoves.
func checkWas[T named](l *loader, siblings []T) {
	taken := map[string]*Decl{}
	for _, item := range siblings {
		taken[item.decl().Name] = item.decl()
	}
	for _, item := range siblings {
		d := item.decl()
		field, _ := named(item).(*Field)
		for i, was := range d.Was {
			switch {
			case !strings.Contains(was, "."):
				l.checkName(&node{Pos: d.wasAt[i], Text: was})
				l.claim(taken, was, d, i)
			case field == nil || field.Owner == nil:
				l.Errorf(d.wasAt[i], "the earlier name %s has a dot, which is only for a field that has moved between components or resources", yamldoc.Quote(was))
			}
		}
	}
}

// claim takes key for one of the earlier names of d.
func (l *loader) claim(taken map[string]*Decl, key string, d *Decl, index int) {
	was, pos := yamldoc.Quote(d.Was[index]), d.wasAt[index]
	switch other := taken[key]; other {
	case nil:
		taken[key] = d
	case d:
		l.Errorf(pos, "%s already has the name %s", d.Name, was)
	default:
		l.Errorf(pos, "the earlier name %s is taken by %s at %s", was, other.Name, other.Pos)
	}
}

// checkMoves checks the earlier names of fields that include a component, which may be one that is gone.
func (l *loader) checkMoves() {
	taken := map[string]*Decl{} // by "package.Component.field"
	for _, c := range l.components.all {
		for _, field := range c.Fields {
			for _, name := range append([]string{field.Name}, field.Was...) {
				taken[c.Qualified()+"."+name] = &field.Decl
			}
		}
	}
	for _, c := range l.components.all {
		for _, field := range c.Fields {
			for i, was := range field.Was {
				if strings.Contains(was, ".") {
					l.checkMove(taken, field, i)
				}
			}
		}
	}
}

func (l *loader) checkMove(taken map[string]*Decl, field *Field, index int) {
	was, pos := field.Was[index], field.wasAt[index]
	parts := strings.Split(was, ".")
	if len(parts) > 3 || slices.Contains(parts, "") {
		l.Errorf(pos, "%s cannot be an earlier name; write field, Component.field or package.Component.field", yamldoc.Quote(was))
		return
	}
	for _, part := range parts {
		l.checkName(&node{Pos: pos, Text: part})
	}
	dot := strings.LastIndexByte(was, '.')
	owner := was[:dot]
	switch from := l.earlierOwner(field.Owner.Package, owner); {
	case from != nil && from.Resource != field.Owner.Resource:
		l.Errorf(pos, "a field cannot move between a resource and a component, as from %s to %s; copy it in a save's migration hook", from.Name, field.Owner.Name)
	case from != nil:
		owner = from.Qualified()
	case len(parts) == 2:
		owner = field.Owner.Package.Name + "." + owner
	}
	l.claim(taken, owner+was[dot:], &field.Decl, index)
}

// earlierOwner returns the component that has a name or had it, or nil.
func (l *loader) earlierOwner(from *Package, name string) *Component {
	if found := l.components.matches(from, name); len(found) == 1 {
		return found[0]
	}
	for _, c := range slices.Backward(l.components.all) { // a package comes after its imports
		visible := c.Package == from || from.sees[c.Package]
		if visible && slices.Contains(c.Was, strings.TrimPrefix(name, c.Package.Name+".")) {
			return c
		}
	}
	return nil
}
