package schema

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// checkCounts reports whether the schema is small enough to resolve.
func (l *loader) checkCounts() bool {
	before := l.ErrorCount()
	l.components.checkCount(l, MaxComponents, "components and resources")
	l.kinds.checkCount(l, MaxKinds, "kinds")
	l.types.checkCount(l, maxDeclared, "types")
	l.messages.checkCount(l, maxDeclared, "messages")
	l.commands.checkCount(l, maxDeclared, "commands")
	l.events.checkCount(l, maxDeclared, "events")
	return l.ErrorCount() == before
}

func (ns *namespace[T]) checkCount(l *loader, limit int, what string) {
	if len(ns.all) > limit {
		l.Errorf(ns.all[limit].decl().Pos, "a world may have at most %d %s, and this one has %d", limit, what, len(ns.all))
	}
}

// check runs the checks that need the linked schema.
func (l *loader) check() {
	for _, pkg := range l.schema.Packages {
		l.checkPackage(pkg)
	}
	for _, c := range l.schema.Components {
		l.checkComponent(c)
	}
	l.checkRateCycles()
	l.checkKinds()
	l.checkResources()
}

func (l *loader) checkPackage(pkg *Package) {
	for _, s := range pkg.Structs {
		l.checkFields(s.Fields)
	}
	for _, message := range pkg.Messages {
		l.checkExtent(&message.Decl, "message", messageExtent(message))
	}
	for what, messages := range map[string][]*Message{"command": pkg.Commands, "reply": pkg.Replies(), "event": pkg.Events} {
		for _, message := range messages {
			l.checkFields(message.Fields)
			if extentOf(message.Fields).words > MaxWords {
				l.tooLarge(&message.Decl, what)
			}
		}
	}
	l.checkFields(pkg.Input)
	if extentOf(pkg.Input).words > MaxWords {
		l.Errorf(pkg.Input[0].Pos, "the input is larger than the limit of %d words", MaxWords)
	}
}

func (l *loader) checkFields(fields []*Field) {
	for _, field := range fields {
		if field.Min != nil && field.Max != nil && compareNumbers(field.Min, field.Max) > 0 {
			l.Errorf(field.Max.Pos, "the max of %s, %s, is less than its min, %s", field.Name, field.Max.Text, field.Min.Text)
			field.Min, field.Max = nil, nil
		}
		l.checkValue(field, field.Type, field.Default)
	}
}

func (l *loader) checkComponent(c *Component) {
	l.checkExtent(&c.Decl, "component", extentOf(c.Fields))
	l.checkFields(c.Fields)
	for _, field := range c.Fields {
		if !field.Parameter && field.Default == nil {
			l.checkZero(field, field.Pos)
		}
		l.checkReplication(field)
		l.checkRelation(field)
	}
	l.checkDerives(c)
	l.checkAudiences(c)
	for _, use := range c.Requires {
		for _, setting := range use.Settings {
			l.checkValue(setting.Field, setting.Field.Type, setting.Value)
		}
	}
}

func (l *loader) checkRelation(field *Field) {
	switch pos := field.At["relation"]; {
	case field.Relation == model.Unrelated:
	case field.Type.Base != Entity && field.Type.Base != Invalid:
		l.Errorf(pos, "only an entity field can be a relation, and the type of %s is %s", field.Name, field.Type)
	case field.Relation == model.Parent && field.Owner.Resource:
		l.Errorf(pos, "%s is a resource, which is never despawned and so can have no parent; write link", field.Owner.Name)
	}
}

func (l *loader) checkAudiences(c *Component) {
	needsEntity := func(pos Pos, audience string) {
		if c.Resource && (audience == "team" || audience == "owner" || audience == "subscribers") {
			l.Errorf(pos, "%s is a resource, which has no %s, so this would reach no client; write all or none, or move it to a component", c.Name, audience)
		}
	}
	needsEntity(c.replicateAt, c.Replicate)
	for _, field := range c.Fields {
		needsEntity(field.At["replicate"], field.Replicate)
	}
	replicated := slices.IndexFunc(c.Fields, func(field *Field) bool { return field.Replicate != "" })
	if c.Replicate == noneName && replicated >= 0 {
		field := c.Fields[replicated]
		l.Errorf(c.replicateAt, "none keeps %s on the server, but its field %s is replicated (%s); remove one of the two", c.Name, field.Name, field.At["replicate"])
	}
}

func (l *loader) checkReplication(field *Field) {
	needsReplicate := func(key string, used bool) {
		if used && field.Replicate == "" {
			l.Errorf(field.At[key], "%s needs replicate, as %s never leaves the server", key, field.Name)
		}
	}
	needsReplicate("interpolate", field.Interpolate)
	needsReplicate("predicted", field.Predicted)
	needsReplicate("rate", field.Rate != nil)
	base := field.Type.Base
	if field.Interpolate && !base.isReal() && base != Invalid {
		l.Errorf(field.At["interpolate"], "only float, angle, vec2, vec3 and quat can be interpolated, not %s", field.Type)
	}
	rate := field.Rate
	if rate == nil || base == Invalid || rate.Type.Base == Invalid {
		return
	}
	switch pos := field.At["rate"]; {
	case !base.isNumeric() || base == Quat:
		l.Errorf(pos, "rate does not apply to the type %s", field.Type)
	case !rate.Type.Base.isNumeric() || rate.Type.Base.Axes() != base.Axes():
		l.Errorf(pos, "the rate of %s needs the same shape: %s is %s, and %s is %s", field.Name, field.Name, field.Type, rate.Name, rate.Type)
	case rate.Replicate == "":
		l.Errorf(pos, "%s must be replicated to be the rate of %s", rate.Name, field.Name)
	}
}

func (l *loader) checkRateCycles() {
	var fields []*Field
	for _, c := range l.schema.Components {
		fields = append(fields, c.Fields...)
	}
	sortAfter(fields,
		func(field *Field) []edge[*Field] {
			if field.Rate == nil {
				return nil
			}
			return []edge[*Field]{{field.Rate, field.At["rate"]}}
		},
		func(pos Pos, path []*Field) {
			l.Errorf(pos, "fields are each other's rate: %s", cycle(mapped(path, func(f *Field) string { return f.Owner.Name + "." + f.Name })))
		})
}

func (l *loader) checkKinds() {
	byID := map[uint32]*Kind{}
	for _, kind := range l.schema.Kinds {
		if other := byID[kind.ID]; other != nil {
			l.Errorf(kind.Pos, "%s and %s hash to the same number; rename one", kind.Qualified(), other.Qualified())
		} else if kind.ID == 0 {
			l.Errorf(kind.Pos, "%s hashes to 0, which means no kind; rename it", kind.Qualified())
		}
		byID[kind.ID] = kind
		l.checkUnsavedParameters(kind)

		uses := slices.Clone(kind.Uses)
		for _, amendment := range kind.amendments {
			uses = append(uses, amendment.Uses...)
		}
		for _, use := range uses {
			for _, setting := range use.Settings {
				// A value that an amendment replaces need not fit the amended bounds.
				if kind.settings[setting.Field] == setting.Value {
					l.checkValue(setting.Field, setting.Field.Type, setting.Value)
				}
			}
		}
	}
}

// checkUnsavedParameters reports those that a load would have no value for.
func (l *loader) checkUnsavedParameters(kind *Kind) {
	if kind.Transient() {
		return
	}
	for _, m := range kind.Members {
		for i, field := range m.Component.Fields {
			if (field.Transient || m.Component.Transient) && field.LeftOpenBy(m.Values[i]) {
				l.Errorf(kind.Pos, "%s leaves %s.%s open, and it is not saved, so a load would have no value for it; give it one, or save it",
					kind.Name, m.Component.Name, field.Name)
			}
		}
	}
}

func (l *loader) checkResources() {
	var all extent
	for _, m := range l.schema.Resources {
		c := m.Component
		for i, field := range c.Fields {
			if value := m.Values[i]; field.Parameter && (value == nil || value.Open) {
				l.Errorf(field.Pos, "%s.%s needs a default, as a resource is never spawned", c.Name, field.Name)
			}
		}
		before := all
		all.add(extentOf(c.Fields))
		switch {
		case before.words == 0 || !before.fits():
		case all.loose > MaxWords:
			l.Errorf(c.Pos, "with %s, the resources together are larger than the limit of %d words; lower a capacity", c.Name, MaxWords)
		case !all.fits():
			l.Errorf(c.Pos, "with %s, the resources together are larger than the limit of %d KiB; lower a length", c.Name, maxLength>>10)
		}
	}
}

// checkValue checks v, which is field's value or a part of it with type t,
// against the final bounds and kinds.
func (l *loader) checkValue(field *Field, t *Type, v *Value) {
	if v == nil || v.Open || v.invalid {
		return
	}
	switch t.Base {
	case Vec2, Vec3:
		for _, axis := range v.Items {
			l.checkValue(field, &Type{Base: Float}, axis)
		}
	case List:
		for _, item := range v.Items {
			l.checkValue(field, t.Elem, item)
		}
	case Array:
		for _, item := range v.Items {
			l.checkValue(field, t.Elem, item)
		}
		l.checkValue(field, t.Elem, v.Rest)
		if v.Rest == nil && len(v.Items) < t.Capacity {
			l.checkZeroOf(field, t.Elem, v.Pos)
		}
	case StructType:
		for i, inner := range t.Struct.Fields {
			if v.Items[i] == nil && inner.Default == nil {
				l.checkZero(inner, v.Pos)
			}
			l.checkValue(inner, inner.Type, v.Items[i])
		}
	case KindRef:
		if v.Kind != nil && t.With != nil && !v.Kind.Has(t.With) {
			l.Errorf(v.Pos, "%s needs a kind with %s, and %s has none", field.Name, t.With.Name, v.Kind.Name)
		}
	default:
		if bound, key := field.excludes(v); bound != nil {
			l.Errorf(v.Pos, "%s is out of range: the %s of %s is %s (%s)", v.Text, key, field.Name, bound.Text, bound.Pos)
		}
	}
}

// excludes returns the bound that a number breaks, or nil.
func (f *Field) excludes(v *Value) (bound *Value, key string) {
	switch {
	case f.Min != nil && compareNumbers(v, f.Min) < 0:
		return f.Min, "min"
	case f.Max != nil && compareNumbers(v, f.Max) > 0:
		return f.Max, "max"
	}
	return nil, ""
}

// checkZero reports a field that is given no value at pos and cannot start at zero.
func (l *loader) checkZero(field *Field, pos Pos) { l.checkZeroOf(field, field.Type, pos) }

// checkZeroOf is checkZero for a part of the field, of type t.
func (l *loader) checkZeroOf(field *Field, t *Type, pos Pos) {
	if culprit := field.unfitForZero(t); culprit != nil {
		bound, key := culprit.excludes(&Value{})
		l.Errorf(pos, "%s would start at 0, but its %s is %s (%s); give it a default", culprit.Name, key, bound.Text, bound.Pos)
	}
}

func (f *Field) unfitForZero(t *Type) *Field {
	for t.Base == Array {
		t = t.Elem
	}
	if t.Base == StructType {
		for _, inner := range t.Struct.Fields {
			if inner.Default != nil {
				continue
			}
			if culprit := inner.unfitForZero(inner.Type); culprit != nil {
				return culprit
			}
		}
	} else if bound, _ := f.excludes(&Value{}); bound != nil && t.Base != List {
		return f
	}
	return nil
}
