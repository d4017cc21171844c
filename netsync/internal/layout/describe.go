package layout

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
)

var baseNames = [...]string{
	ecs.TypeBool: "bool", "button", "int8", "int16", "int", "int64", "uint8", "uint16", "uint32", "uint64",
	"float", "angle", "vec2", "vec3", "quat", "duration", "time", "entity", "kind", "enum", "flags", "string", "list", "struct",
}

var audienceNames = [...]string{ecs.Nobody: "none", "all", "team", "owner", "viewers"}

// Describe returns a line of "what: details" for each thing that both sides must agree on.
func (p *Protocol) Describe() string { return p.describe(false) }

// DescribePublic is [Protocol.Describe] without the fields, components and types that never leave the server.
func (p *Protocol) DescribePublic() string { return p.describe(true) }

func (p *Protocol) describe(public bool) string {
	var text strings.Builder
	line := func(what, format string, args ...any) {
		text.WriteString(what + ": " + fmt.Sprintf(format, args...) + "\n")
	}
	sentTypes := map[string]bool{}
	hidden := func(id int) bool { return public && p.Components[id].Level == Levels }
	for _, c := range p.Components {
		if hidden(c.ID) {
			continue
		}
		line("component "+c.Name, "replicate %s", audienceNames[c.Replicate.Or(ecs.Nobody)])
		for _, f := range c.Fields {
			if public && f.Replicate == ecs.Nobody {
				continue
			}
			noteTypes(sentTypes, &f.Type)
			details := describeType(&f.Type, false) + ", replicate " + audienceNames[f.Replicate]
			if f.Predicted {
				details += ", predicted"
			}
			if _, sent := p.fields[f.Rate]; sent {
				details += ", rate " + f.Rate
			}
			line("field "+c.Name+"."+f.Name, "%s", details)
		}
	}
	for _, k := range p.kinds[Resources+1:] {
		var names []string
		for _, id := range k.Components {
			if !hidden(id) {
				names = append(names, p.Components[id].Name)
			}
		}
		line("kind "+k.Name, "%v", names)
	}
	for role, records := range [][]*Record{ecs.InputRecord: p.Inputs, p.Commands, p.Events} {
		for _, r := range records {
			noteTypes(sentTypes, &ecs.Type{Fields: r.Fields})
			details := describeFields(r.Fields, true)
			if r.Reliable {
				details += ", reliable"
			}
			line([]string{"input ", "command ", "event "}[role]+r.Name, "%s", details)
		}
	}
	for _, enum := range p.world.Raw().Enums() {
		if !public || sentTypes[enum.Name] {
			line("type "+enum.Name, "%v", enum.Values)
		}
	}
	return text.String()
}

// noteTypes adds the names of a type and of those within it.
func noteTypes(names map[string]bool, t *ecs.Type) {
	names[t.Name] = true
	if t.Elem != nil {
		noteTypes(names, t.Elem)
	}
	for i := range t.Fields {
		noteTypes(names, &t.Fields[i].Type)
	}
}

func describeFields(fields []ecs.Field, withBounds bool) string {
	var parts []string
	for _, f := range fields {
		parts = append(parts, f.Name+" "+describeType(&f.Type, withBounds))
	}
	return "{" + strings.Join(parts, "; ") + "}"
}

func describeType(t *ecs.Type, withBounds bool) string {
	text := strings.TrimSpace(baseNames[t.Base] + " " + t.Name + t.With)
	if t.Optional {
		text = "optional " + text
	}
	if t.Capacity > 0 {
		text += fmt.Sprintf(" of %d", t.Capacity)
	}
	if t.Elem != nil {
		text += " " + describeType(t.Elem, withBounds)
	}
	if t.Base == ecs.TypeStruct {
		text += describeFields(t.Fields, withBounds)
	}
	if t.Step != 0 {
		text += fmt.Sprintf(" step %g", t.Step)
	}
	if withBounds && t.Min.OK {
		text += fmt.Sprintf(" min %g", t.Min.Value)
	}
	if withBounds && t.Max.OK {
		text += fmt.Sprintf(" max %g", t.Max.Value)
	}
	return text
}

// Differences names the first few things in which two descriptions differ.
func Differences(server, client string) string {
	const shown = 4
	index := func(description string) map[string]string {
		details := map[string]string{}
		for line := range strings.Lines(description) {
			what, rest, _ := strings.Cut(strings.TrimSpace(line), ": ")
			details[what] = rest
		}
		return details
	}
	onServer, onClient := index(server), index(client)
	var found []string
	for line := range strings.Lines(server + client) {
		what, _, _ := strings.Cut(strings.TrimSpace(line), ": ")
		ours, weHave := onServer[what]
		theirs, theyHave := onClient[what]
		switch {
		case weHave && !theyHave:
			found = append(found, "only the server has "+what)
		case theyHave && !weHave:
			found = append(found, "only the client has "+what)
		case ours != theirs:
			found = append(found, fmt.Sprintf("%s is %q on the server and %q on the client", what, ours, theirs))
		}
		delete(onServer, what)
		delete(onClient, what)
	}
	switch {
	case len(found) == 0:
		return "they declare the same things in another order"
	case len(found) > shown:
		found = append(found[:shown], fmt.Sprintf("and %d more", len(found)-shown))
	}
	return strings.Join(found, "; ")
}
