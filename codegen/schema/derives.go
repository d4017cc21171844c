package schema

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// readDerives reads a list of fields, or {fields: [...], while: FIELD}.
func (l *loader) readDerives(c *Component) {
	list := c.keys["derives"]
	if list.IsNull() {
		return
	}
	c.derivesAt = list.Pos
	if list.Is(yamldoc.Map) {
		keys := l.Fields(list, "fields", "while")
		if _, ok := l.String(keys["while"]); ok {
			c.DerivesWhile = l.findField(l.Errorf, c, keys["while"])
		}
		list = keys["fields"]
	}
	before := l.ErrorCount()
	for _, name := range l.names(list) {
		if field := l.findFieldFrom(c.Package, c, name); field != nil && !slices.Contains(c.Derives, field) {
			c.Derives = append(c.Derives, field)
		}
	}
	if len(c.Derives) == 0 && l.ErrorCount() == before {
		l.Errorf(c.derivesAt, "derives needs at least one field, as in [Transform.position]")
	}
}

func (l *loader) checkDerives(c *Component) {
	if len(c.Derives) == 0 {
		return
	}
	for _, field := range c.Derives {
		if !slices.ContainsFunc(c.Requires, func(use Use) bool { return use.Component == field.Owner }) {
			l.Errorf(c.derivesAt, "%s can derive only fields of the components that it lists under requires, and not %s.%s", c.Name, field.Owner.Name, field.Name)
		}
	}
	isPublic := func(field *Field) bool { return field.Replicate == "all" }
	switch while := c.DerivesWhile; {
	case c.Resource:
		l.Errorf(c.derivesAt, "%s is a resource, and only a component can derive fields", c.Name)
	case while != nil && while.Type.Base != Entity && while.Type.Base != Invalid:
		l.Errorf(c.derivesAt, "while needs an entity field, and the type of %s is %s", while.Name, while.Type)
	case while == nil && c.Replicate != "all" && !slices.ContainsFunc(c.Fields, isPublic):
		l.Errorf(c.derivesAt, "what %s derives is never sent, so every client must know of it; give it or a field replicate: all", c.Name)
	}
}
