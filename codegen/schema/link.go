package schema

import "slices"

// link works out each kind's components, values and handlers, and reports whether they stay within maxLinked.
func (l *loader) link() bool {
	s := l.schema
	s.Components, s.Kinds = l.orderComponents(), l.kinds.all
	handlers, linked := newHandlerOrder(l.orderHandlers()), 0
	for _, kind := range l.orderKinds() {
		l.linkKind(kind)
		for c := range kind.members {
			linked += 1 + min(extentOf(c.Fields).words, MaxPackedWords) + len(c.Handlers) + len(c.Requires)
		}
		if linked > maxLinked {
			l.Errorf(kind.Pos, "with %s, the kinds together have more than the limit of %d components, words, handlers and requirements", kind.Name, maxLinked)
			return false
		}
		kind.Dispatch = handlers.among(kind.Members)
	}

	resources := map[*Component]*Member{}
	for _, c := range s.Components {
		if c.Resource {
			resources[c] = &Member{Component: c, Reason: Mandatory, Pos: c.Pos}
		}
	}
	s.Resources = l.inOrder(resources)
	s.ResourceDispatch = handlers.among(s.Resources)
	l.chooseValues(s.Resources, nil, func(field *Field, first, second setter) {
		l.Errorf(second.value.Pos, "%s.%s is set by both %s and %s (%s); remove one",
			field.Owner.Name, field.Name, second.by.Name, first.by.Name, first.value.Pos)
	})
	return true
}

// handlerOrder is the order of every message's handlers, ready to be narrowed to some components.
type handlerOrder struct {
	all    []Dispatch
	places map[*Component][][2]int // in all, and in that message's To
}

func newHandlerOrder(all []Dispatch) handlerOrder {
	places := map[*Component][][2]int{}
	for i, d := range all {
		for j, c := range d.To {
			places[c] = append(places[c], [2]int{i, j})
		}
	}
	return handlerOrder{all, places}
}

// among costs only as much as the members have handlers.
func (o handlerOrder) among(members []*Member) (dispatch []Dispatch) {
	var places [][2]int
	for _, m := range members {
		places = append(places, o.places[m.Component]...)
	}
	slices.SortFunc(places, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for i, place := range places {
		whole := o.all[place[0]]
		if i == 0 || places[i-1][0] != place[0] {
			dispatch = append(dispatch, Dispatch{Message: whole.Message})
		}
		last := &dispatch[len(dispatch)-1]
		last.To = append(last.To, whole.To[place[1]])
	}
	return dispatch
}

// Has reports whether the linked kind has a component.
func (k *Kind) Has(c *Component) bool { return k.members[c] != nil }

// linkKind needs the kind that it extends to be linked.
func (l *loader) linkKind(kind *Kind) {
	kind.members, kind.settings = map[*Component]*Member{}, map[*Field]*Value{}
	var queue []*Member
	add := func(m Member) {
		if !kind.Has(m.Component) {
			kind.members[m.Component] = &m
			queue = append(queue, &m)
		}
	}
	list := func(uses []Use, reason Reason) {
		for _, use := range uses {
			add(Member{Component: use.Component, Reason: reason, Pos: use.Pos, ListedBy: kind})
			for _, setting := range use.Settings {
				kind.settings[setting.Field] = setting.Value
			}
		}
	}
	list(kind.Uses, Listed)
	for _, amendment := range kind.amendments {
		list(amendment.Uses, Amended)
	}
	if base := kind.Extends; base != nil {
		for _, m := range base.Members {
			if m.ListedBy != nil {
				add(Member{Component: m.Component, Reason: m.Reason, Pos: m.Pos, ListedBy: m.ListedBy})
			}
		}
		for field, value := range base.settings {
			if kind.settings[field] == nil {
				kind.settings[field] = value
			}
		}
	}
	for _, pkg := range l.schema.Packages {
		for _, use := range pkg.Mandatory {
			add(Member{Component: use.Component, Reason: Mandatory, Pos: use.Pos})
		}
	}
	var all extent
	for i := 0; i < len(queue); i++ {
		c := queue[i].Component
		all.add(extentOf(c.Fields))
		for _, use := range c.Requires {
			add(Member{Component: use.Component, Reason: Required, Pos: use.Pos, RequiredBy: c})
		}
	}
	if !l.checkExtent(&kind.Decl, "kind", all) {
		kind.settings = nil
		return
	}
	kind.Members = l.inOrder(kind.members)
	l.chooseValues(kind.Members, kind.settings, func(field *Field, first, second setter) {
		l.Errorf(kind.Pos, "in %s, both %s (%s) and %s (%s) set %s.%s; set it in the kind to decide",
			kind.Name, first.by.Name, first.value.Pos, second.by.Name, second.value.Pos, field.Owner.Name, field.Name)
	})
}

func (l *loader) inOrder(members map[*Component]*Member) (ordered []*Member) {
	for _, c := range l.schema.Components {
		if m := members[c]; m != nil {
			ordered = append(ordered, m)
		}
	}
	return ordered
}

// setter is a component that sets a field through requires.
type setter struct {
	by    *Component
	value *Value
}

// chooseValues applies the rule: the kind's own value, then a requirer's, then the default.
func (l *loader) chooseValues(members []*Member, own map[*Field]*Value, conflict func(field *Field, first, second setter)) {
	required := map[*Field]setter{}
	for _, m := range members {
		for _, use := range m.Component.Requires {
			for _, setting := range use.Settings {
				next := setter{m.Component, setting.Value}
				if first, taken := required[setting.Field]; !taken {
					required[setting.Field] = next
				} else if own[setting.Field] == nil {
					conflict(setting.Field, first, next)
				}
			}
		}
	}
	for _, m := range members {
		m.Values = mapped(m.Component.Fields, func(field *Field) *Value {
			if value := own[field]; value != nil {
				return value
			}
			if from, ok := required[field]; ok {
				return from.value
			}
			return field.Default
		})
	}
}
