package schema

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// defineFields gives components their fields, which requires and kinds then set.
func (l *loader) defineFields(pkg *Package) {
	for _, c := range pkg.Components {
		c.keys = l.Fields(c.body, "doc", "was", "parameters", "defaults", "state", "requires", "messages", "thinkers", "replicate", "save", "derives")
		l.describe(&c.Decl, c.keys)
		if c.Attributes {
			for _, list := range l.subsection(pkg, "general", "common_entity_attributes") {
				c.Fields = l.addListedFields(c.Fields, pkg, list, inAttribute)
			}
		}
		for _, pair := range l.Map(c.keys["parameters"]) {
			c.Fields = l.addField(c.Fields, pkg, pair.Key, pair.Value, inComponent)
		}
		parameters := len(c.Fields)
		for _, pair := range l.Map(c.keys["state"]) {
			c.Fields = l.addField(c.Fields, pkg, pair.Key, pair.Value, inComponent)
		}
		for i, field := range c.Fields {
			field.Owner, field.Parameter = c, i < parameters
		}
		checkWas(l, c.Fields)
	}
	checkWas(l, pkg.Components)
}

func (l *loader) defineComponents(pkg *Package) {
	for _, c := range pkg.Components {
		for _, pair := range l.Map(c.keys["defaults"]) {
			if field := l.findField(l.doubtf, c, pair.Key); field == nil {
				continue
			} else if inline := field.keys["default"]; inline != nil {
				l.Errorf(pair.Key.Pos, "%s already has a default, on line %d", field.Name, inline.Pos.Line)
			} else {
				field.keys["default"] = pair.Value
			}
		}
		for _, field := range c.Fields {
			l.readOptions(field)
		}
		if n := c.keys["replicate"]; n != nil {
			l.readReplicate(pkg, c, n)
			c.DeclaredReplicate = c.Replicate
		}
		l.readTransient(c, c.keys["save"])
		c.DeclaredTransient = c.Transient
		l.readDerives(c)
		c.Requires = l.readUses(pkg, c.keys["requires"], c.Resource)
		for _, item := range l.items(c.keys["messages"]) {
			l.readHandler(c, item)
		}
		for _, pair := range l.Map(c.keys["thinkers"]) {
			c.Thinkers = append(c.Thinkers, l.readThinker(c, pair))
		}
	}
	for _, list := range l.subsection(pkg, "general", "mandatory_components") {
		for _, item := range l.names(list) {
			pkg.Mandatory = l.addUse(pkg.Mandatory, pkg, item, nil, false)
		}
	}
}

// readReplicate sets a component's own replicate, as pkg wrote it. Null clears it.
func (l *loader) readReplicate(pkg *Package, c *Component, n *node) {
	c.Replicate = ""
	c.replicateAt = n.Pos
	c.replicateBy = pkg
	if n.IsNull() {
		return
	}
	if index, ok := l.OneOf(n, "audience", audiences...); ok {
		c.Replicate = audiences[index]
	}
}

func (l *loader) readTransient(c *Component, n *node) {
	if n != nil {
		c.Transient = !l.readSave(n).Or(true)
		c.transientAt = n.Pos
	}
}

// items reads a list, or one name without the brackets.
func (l *loader) items(n *node) []*node {
	if n.Is(yamldoc.Scalar) {
		return []*node{n}
	}
	return l.List(n)
}

func (l *loader) findField(report reportFunc, c *Component, name *node) *Field {
	field := fieldNamed(c.Fields, name.Text)
	if field == nil {
		report(name.Pos, "%s has no field %s%s", c.Name, yamldoc.Quote(name.Text), hintAmong(name.Text, c.Fields))
	}
	return field
}

// findComponent returns the named component, or resource if one is wanted, or nil.
func (l *loader) findComponent(pkg *Package, name *node, resource bool) *Component {
	c := l.findEither(pkg, name)
	switch {
	case c == nil || c.Resource == resource:
		return c
	case resource:
		l.Errorf(name.Pos, "%s is a component, and only a resource can stand here", c.Name)
	default:
		l.Errorf(name.Pos, "%s is a resource, which belongs to the world, and only a component can stand here", c.Name)
	}
	return nil
}

func (l *loader) findEither(pkg *Package, name *node) *Component {
	if name.Kind != yamldoc.Scalar {
		l.Expected(name, "the name of a component")
		return nil
	}
	c, _ := l.components.find(l.Errorf, pkg, name, "component")
	return c
}

// readUses reads {Component: {field: value}}, or a list of components.
func (l *loader) readUses(pkg *Package, n *node, resources bool) (uses []Use) {
	if !n.Is(yamldoc.Map) {
		for _, item := range l.names(n) {
			uses = l.addUse(uses, pkg, item, nil, resources)
		}
		return uses
	}
	for _, pair := range n.Pairs {
		uses = l.addUse(uses, pkg, pair.Key, pair.Value, resources)
	}
	return uses
}

func (l *loader) addUse(uses []Use, pkg *Package, name, values *node, resource bool) []Use {
	c := l.findComponent(pkg, name, resource)
	if c == nil {
		return uses
	}
	if first := slices.IndexFunc(uses, func(use Use) bool { return use.Component == c }); first >= 0 {
		l.Errorf(name.Pos, "%s is already listed at %s", c.Name, uses[first].Pos)
		return uses
	}
	use := Use{Component: c, Pos: name.Pos}
	for _, pair := range l.Map(values) {
		if field := l.findField(l.doubtf, c, pair.Key); field != nil {
			use.Settings = append(use.Settings, Setting{field, l.readSetting(pkg, field, pair.Value)})
		}
	}
	return append(uses, use)
}

// readHandler reads Message or {Message: {before: [Component]}}.
func (l *loader) readHandler(c *Component, item *node) {
	name, options := item, (*node)(nil)
	if len(item.Pairs) == 1 {
		name, options = item.Pairs[0].Key, item.Pairs[0].Value
	}
	if name.Kind != yamldoc.Scalar {
		l.Expected(item, "a message, as in Damage or {Damage: {before: [Health]}}")
		return
	}
	message, ok := l.messages.find(l.Errorf, c.Package, name, "message")
	if !ok {
		return
	}
	if first := c.handler(message); first != nil {
		l.Errorf(name.Pos, "%s already handles %s, on line %d", c.Name, message.Name, first.Pos.Line)
		return
	}
	handler := Handler{Message: message, Pos: name.Pos}
	for _, target := range l.names(l.Fields(options, "before")["before"]) {
		if other := l.findComponent(c.Package, target, c.Resource); other != nil {
			handler.Before = append(handler.Before, other)
			handler.beforeAt = append(handler.beforeAt, target.Pos)
		}
	}
	if c.handlerAt == nil {
		c.handlerAt = map[*Message]int{}
	}
	c.handlerAt[message], c.Handlers = len(c.Handlers), append(c.Handlers, handler)
}

func (c *Component) handler(message *Message) *Handler {
	if i, ok := c.handlerAt[message]; ok {
		return &c.Handlers[i]
	}
	return nil
}

func (l *loader) readThinker(c *Component, pair yamldoc.Pair) Thinker {
	const manual = "manual"
	l.checkName(pair.Key)
	if len(c.Thinkers) == maxThinkers {
		l.Errorf(pair.Key.Pos, "a component may have at most %d thinkers", maxThinkers)
	}
	thinker, period := Thinker{Name: pair.Key.Text, Pos: pair.Key.Pos}, pair.Value
	field := fieldNamed(c.Fields, period.Text)
	switch {
	case period.Kind != yamldoc.Scalar || period.Text == "":
		l.Expected(period, "a period: a duration, a duration field or manual")
	case period.Text == manual:
	case field != nil && (field.Type.Base == Duration || field.Type.Base == Invalid):
		thinker.Field = field
	case field != nil:
		l.Errorf(period.Pos, "a period must be a duration, and the type of %s is %s", field.Name, field.Type)
	case strings.ContainsAny(period.Text[:1], "0123456789.+-"):
		var value Value
		if err := value.readNumber(Duration, period); err != nil {
			l.Errorf(period.Pos, "%v", err)
		} else if value.Int <= 0 {
			l.Errorf(period.Pos, "a period must be longer than 0; for a thinker that code starts, write manual")
		}
		thinker.Period = value.Int
	default:
		known := []string{manual}
		for _, field := range c.Fields {
			if field.Type.Base == Duration {
				known = append(known, field.Name)
			}
		}
		l.Errorf(period.Pos, "%s is neither a duration nor a field of %s%s", yamldoc.Quote(period.Text), c.Name, yamldoc.Hint(period.Text, known))
	}
	return thinker
}

// findFieldFrom resolves Component.FIELD, or FIELD of owner.
func (l *loader) findFieldFrom(pkg *Package, owner *Component, n *node) *Field {
	text, ok := l.String(n)
	if !ok {
		return nil
	}
	dot := strings.LastIndex(text, ".")
	if dot >= 0 {
		owner = l.findComponent(pkg, &node{Kind: yamldoc.Scalar, Pos: n.Pos, Text: text[:dot]}, owner.Resource)
	}
	if owner == nil {
		return nil
	}
	return l.findField(l.Errorf, owner, &node{Pos: n.Pos, Text: text[dot+1:]})
}
