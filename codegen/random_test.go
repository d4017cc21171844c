package codegen_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// awkwardNames mean something to Go, to generated code or to the go command.
var awkwardNames = strings.Fields(`
	type func range map select go default package import var interface init main
	int string bool error len nil true iota any min clear make append uint64 float32
	ecs wire mgl32 strconv strings words ctx args v w d c m f e i names pkg2 test linux
	Schema Apply World Entity String Context Now Stop Has Input Kind Values Args Value OK Items Len Set
	OnCreate Send Spawn Emit Handle Think pack unpack Größe ñ Δt snake_case A1 X_`)

var awkwardPackages = strings.Fields("ecs wire mgl32 strconv strings words v i ctx len string error init Schema Größe packA pkg2 game")

// randomType is a type's keys, and a source of values that fit it.
type randomType struct {
	keys  string
	value func() string
}

type randomField struct {
	name string
	randomType
	parameter bool
}

type randomComponent struct {
	name     string // qualified
	fields   []randomField
	messages []string
}

// randomWorld writes schemas that are mostly right, each building on those before it.
type randomWorld struct {
	*rand.Rand
	pkg                    string
	types                  []randomType
	enums, messages, kinds []string
	components             []randomComponent
}

func pick[T any](r *randomWorld, items ...T) T { return items[r.IntN(len(items))] }

func (r *randomWorld) oneIn(n int) bool { return r.IntN(n) == 0 }

// some joins up to most entries, each under a name of its own.
func (r *randomWorld) some(most int, entry func(name string) string) string {
	var entries []string
	for _, i := range r.Perm(len(awkwardNames))[:r.IntN(most+1)] {
		entries = append(entries, entry(awkwardNames[i]))
	}
	return strings.Join(entries, ", ")
}

// few returns up to two different items.
func few[T any](r *randomWorld, items []T) (chosen []T) {
	for _, i := range r.Perm(len(items))[:min(r.IntN(3), len(items))] {
		chosen = append(chosen, items[i])
	}
	return chosen
}

func (r *randomWorld) among(keys string, values ...string) randomType {
	return randomType{"type: " + keys, func() string { return pick(r, values...) }}
}

func (r *randomWorld) anyType(depth int) randomType {
	switch {
	case depth < 3 && r.oneIn(4):
		item := r.anyType(depth + 1)
		return randomType{"type: list, capacity: 2, of: {" + item.keys + "}", func() string {
			return pick(r, "[]", "["+item.value()+"]", "["+item.value()+", "+item.value()+"]")
		}}
	case depth < 3 && r.oneIn(4):
		item := r.anyType(depth + 1)
		return randomType{"type: array, length: " + pick(r, "2", "3", "8") + ", of: {" + item.keys + "}", func() string {
			if fill := item.value(); !strings.HasPrefix(fill, "[") && r.oneIn(2) {
				return fill
			}
			return pick(r, "[]", "["+item.value()+"]", "["+item.value()+", "+item.value()+"]")
		}}
	case len(r.types) > 0 && r.oneIn(3):
		return pick(r, r.types...)
	}
	return pick(r,
		r.among("bool", "true", "no"),
		r.among("int8", "-128", "127"), r.among("int, min: -9, max: 9, step: 3", "-9", "0"), r.among("uint16", "0xffff"),
		r.among("int64, max: 9223372036854775807", "-9223372036854775808", "1"), r.among("uint64", "18446744073709551615", "0"),
		r.among("float", "0.1", "-3.4e38", "1e-44", "0"), r.among("angle, min: -90, step: 0.25", "-90", "1e9"),
		r.among("vec2", "[1, -0.5]"), r.among("vec3, max: 1e6", "[0, 0, 0]", "[1e6, 2, 3]"), r.among("quat", "[0, 0.6, 0, 0.8]"),
		r.among("duration", "0s", "1500ms", "2h", "-1m"), r.among("time", "0s", "3s"),
		r.among("entity", "none"), r.among("kind", append([]string{"none"}, r.kinds...)...),
		r.among("string, capacity: 9", `""`, `"12"`, `"%d\"\n\\"`, `"ñ€"`, `"nine char"`),
		r.among("bytes, capacity: 9", `""`, "00ff", `"0123456789abcdefAB"`, "[0, 255, 37]"), r.among("uint8", "255", "0"),
	)
}

func (r *randomWorld) doc() string {
	return pick(r, "", "", `doc: "*/ %s", `, `doc: "# Title\n\n- a\n  - b\n\n  code\n1. c\n[x]: http://x\n''q''", `, `doc: "go:build x\n\n\nDeprecated: y", `)
}

func (r *randomWorld) declareTypes() string {
	enum := func(name string) string {
		values := append(strings.Split(r.some(2, func(value string) string { return value }), ", "), "Last")
		if values[0] == "" {
			values = values[1:]
		}
		r.types = append(r.types, r.among(r.pkg+"."+name, values...))
		return fmt.Sprintf("%s: {%svalues: [%s]}", name, r.doc(), strings.Join(values, ", "))
	}
	enums := r.some(2, func(name string) string {
		r.enums = append(r.enums, r.pkg+"."+name)
		return enum(name)
	})
	flags := r.some(1, enum)
	structs := r.some(2, func(name string) string {
		first := r.anyType(1)
		rest := r.some(2, func(field string) string {
			t := r.anyType(1)
			return fmt.Sprintf("%s: {%s%s%s}", field, r.doc(), t.keys, pick(r, "", ", default: "+t.value()))
		})
		r.types = append(r.types, randomType{"type: " + r.pkg + "." + name, func() string { return pick(r, "{}", "{first: "+first.value()+"}") }})
		return fmt.Sprintf("%s: {first: {%s}, %s}", name, first.keys, rest)
	})
	return fmt.Sprintf("enums: {%s}\nflags: {%s}\nstructs: {%s}\n", enums, flags, structs)
}

func (r *randomWorld) message(name string) string {
	return fmt.Sprintf("%s: {%sfields: [%s]}", name, r.doc(), r.some(3, func(field string) string {
		return fmt.Sprintf("{name: %s, optional: %t, %s}", field, r.oneIn(3), r.anyType(0).keys)
	}))
}

// uses lists some components, with values for a few of their fields.
func (r *randomWorld) uses() string {
	var uses []string
	for _, c := range few(r, r.components) {
		var settings []string
		for _, field := range few(r, c.fields) {
			settings = append(settings, field.name+": "+r.setting(field))
		}
		uses = append(uses, c.name+": {"+strings.Join(settings, ", ")+"}")
	}
	return "{" + strings.Join(uses, ", ") + "}"
}

func (r *randomWorld) setting(field randomField) string {
	if field.parameter && r.oneIn(5) {
		return "null"
	}
	return field.value()
}

func (r *randomWorld) component(name string) string {
	c := randomComponent{name: r.pkg + "." + name, messages: few(r, r.messages)}
	fields := func(parameter bool) string {
		return r.some(2, func(name string) string {
			field := randomField{name, r.anyType(0), parameter}
			c.fields = append(c.fields, field)
			return fmt.Sprintf("%s: {%s%s%s%s}", name, r.doc(), field.keys, pick(r, "", ", default: "+r.setting(field)), pick(r, "", ", replicate: team"))
		})
	}
	var handlers []string
	for _, message := range c.messages {
		var before []string
		for _, other := range r.components {
			if len(other.messages) > 0 && other.messages[0] == message && r.oneIn(2) {
				before = append(before, other.name)
			}
		}
		handlers = append(handlers, fmt.Sprintf("{%s: {before: [%s]}}", message, strings.Join(before, ", ")))
	}
	text := fmt.Sprintf("%s: {%sparameters: {%s}, state: {%s}, requires: %s, messages: [%s], thinkers: {%s}}",
		name, r.doc(), fields(true), fields(false), r.uses(), strings.Join(handlers, ", "),
		r.some(1, func(thinker string) string { return thinker + ": " + pick(r, "manual", "125ms") }))
	r.components = append(r.components, c)
	return text
}

// amend changes what earlier packages declared.
func (r *randomWorld) amend() string {
	var enums, components, kinds []string
	for _, enum := range few(r, r.enums) {
		enums = append(enums, fmt.Sprintf("%s: [%s]", enum, r.some(2, func(value string) string { return value })))
	}
	for _, c := range few(r, r.components) {
		for _, field := range c.fields[:min(1, len(c.fields))] {
			change := pick(r, "default: "+r.setting(field), "default: null", "replicate: owner", "replicate: none", "min: null, step: null")
			components = append(components, fmt.Sprintf("%s: {%s: {%s}}", c.name, field.name, change))
		}
	}
	for _, kind := range few(r, r.kinds) {
		kinds = append(kinds, kind+": {components: "+r.uses()+"}")
	}
	return fmt.Sprintf("amend: {enums: {%s}, components: {%s}, entities: {%s}}\n",
		strings.Join(enums, ", "), strings.Join(components, ", "), strings.Join(kinds, ", "))
}

// schema returns the next package's schema, but for its import line.
func (r *randomWorld) schema() string {
	r.pkg = pick(r, awkwardPackages...)
	text := "package: " + r.pkg + "\n" + r.amend() + r.declareTypes()
	text += "messages: {" + r.some(3, func(name string) string {
		r.messages = append(r.messages, r.pkg+"."+name)
		return r.message(name)
	}) + "}\n"
	text += "components: {" + r.some(5, r.component) + "}\n"
	if len(r.components) > 0 && r.oneIn(4) {
		text += "general: {mandatory_components: [" + pick(r, r.components...).name + "]}\n"
	}
	text += "resources: {" + r.some(1, func(name string) string { return name + ": {state: {first: {" + r.anyType(0).keys + "}}}" }) + "}\n"
	text += "entities: {" + r.some(4, func(name string) string {
		extends := ""
		if len(r.kinds) > 0 && r.oneIn(2) {
			extends = "extends: " + pick(r, r.kinds...) + ", "
		}
		r.kinds = append(r.kinds, r.pkg+"."+name)
		return fmt.Sprintf("%s: {%s%scomponents: %s}", name, r.doc(), extends, r.uses())
	}) + "}\n"
	text += "input: {" + r.some(2, func(name string) string { return name + ": " + pick(r, "button", "vec2", "angle") }) + "}\n"
	return text + "commands: {" + r.some(1, r.message) + "}\nevents: {" + r.some(1, r.message) + "}\n"
}
