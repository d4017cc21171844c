package netsync_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

var versionSeeds = flag.Int("versions", 60, "how many pairs of random versions play together")

// versionPlay is a server and a client of two random versions.
type versionPlay struct {
	*nettest.Game
	*rand.Rand
	t              *testing.T
	server, client *version
	w              *ecs.World
	p              *nettest.Player
	entities       []ecs.Entity
	// sent has what each command, event and input should arrive as, and arrived what did.
	sent, arrived map[string][]string
}

func TestVersionsThatAreRandomEditsApartPlayTogether(t *testing.T) {
	for seed := range uint64(*versionSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			e := &editor{Rand: rand.New(rand.NewPCG(seed, 15))}
			versions := [2]*version{e.first()}
			versions[1] = versions[0]
			for range 1 + e.IntN(6) {
				versions[1] = e.next(versions[1])
			}
			v := startVersions(t, e.Rand, versions[seed%2], versions[1-seed%2])
			defer func() {
				if t.Failed() {
					t.Logf("the server has\n%s\nthe client has\n%s", v.server.yaml(), v.client.yaml())
				}
			}()
			for range 3 {
				v.playRound()
			}
			v.overflow()
		})
	}
}

func startVersions(t *testing.T, random *rand.Rand, server, client *version) *versionPlay {
	v := &versionPlay{Rand: random, t: t, server: server, client: client, sent: map[string][]string{}, arrived: map[string][]string{}}
	v.w = ecs.NewWorld(loadSchema(t, server.yaml()))
	schema := v.w.Raw().Model()
	v.Game = nettest.NewGame(t, v.w, netsync.ServerConfig{
		Log:     quiet,
		OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawnKind(t, v.w, ecs.NoKind)) },
		Steps: []netsync.StepFunc{func(s *netsync.Step) {
			v.arrived["input"] = []string{describeWords(v.w, &schema.Input[0], netsync.InputWords(s))}
		}},
	})
	v.p = v.ConnectWith(loadSchema(t, client.yaml()), netsync.ClientConfig{}, nettest.Conditions{RoundTrip: tick, Jitter: tick / 4, Loss: 0.1})
	v.p.FrameRate = 20
	for id := range schema.Commands {
		netsync.OnCommandWords(v.Server, id, func(words []uint64) {
			v.arrived["commands"] = append(v.arrived["commands"], describeWords(v.w, &schema.Commands[id], words))
		})
	}
	for id, event := range v.p.World().Raw().Model().Events {
		netsync.OnEventWords(v.p.Client, id, func(words []uint64) {
			v.arrived["events"] = append(v.arrived["events"], describeWords(v.p.World(), &event, words))
		})
	}
	v.RunUntil(func() bool { return v.p.Joined() || v.p.Err() != nil })
	check(t, v.p.Err())
	return v
}

func (v *versionPlay) playRound() {
	for range 15 {
		for range 4 {
			v.act()
		}
		v.sendRecords()
		v.Tick()
	}
	if v.IntN(3) == 0 {
		v.p.Reconnect()
	}
	v.p.Link.Loss = 0 // so that the last input is no neutral one
	v.Run(2 * time.Second)
	v.Settle()
	v.p.Link.Loss = 0.1
	check(v.t, v.p.Err())
	for what, want := range v.sent {
		if got := v.arrived[what]; !slices.Equal(got, want) {
			v.t.Fatalf("the %s arrived as\n%q, want\n%q", what, got, want)
		}
	}
	for _, e := range v.entities {
		v.compare(e)
	}
}

func oneOf[T any](v *versionPlay, all []T) T { return all[v.IntN(len(all))] }

func (v *versionPlay) act() {
	kind, _ := v.w.KindNamed(oneOf(v, v.server.kinds).name())
	if len(v.entities) < 6 {
		v.entities = append(v.entities, spawnKind(v.t, v.w, kind))
	}
	e, c := oneOf(v, v.entities), oneOf(v, v.server.components)
	switch v.IntN(12) {
	case 0:
		v.w.Despawn(e)
		v.entities = slices.DeleteFunc(v.entities, func(other ecs.Entity) bool { return other == e })
	case 1:
		check(v.t, v.w.Become(e, kind))
	case 2:
		check(v.t, dynamic.Remove(v.w, e, c.name()))
	default:
		values := dynamic.Values{}
		for _, f := range c.members {
			like, _ := v.client.field(f.id)
			if f.sent {
				values[f.name()] = v.value(v.server, v.server, f, *cmp.Or(like, &f))
			}
		}
		if v.IntN(2) == 0 || v.get(v.w, e, c.name()) != nil {
			check(v.t, dynamic.Add(v.w, e, c.name(), values))
		}
	}
}

// shared returns the declarations that both lists have.
func shared(ours, theirs []declaration) []declaration {
	return slices.DeleteFunc(slices.Clone(ours), func(d declaration) bool { return withID(theirs, d.id) == nil })
}

// value returns one for a field of a version that also fits another field, with only the names that another version has.
func (v *versionPlay) value(of, known *version, f, other declaration) any {
	integer := func(a, b declaration) int64 { return int64(v.Uint64()) >> (64 - min(a.width, b.width)) }
	length := v.IntN(min(f.capacity, other.capacity) + 1)
	switch f.form {
	case "int":
		return integer(f, other)
	case "float":
		return float32(v.IntN(400)-200) / 2
	case "string":
		return strings.Repeat("x", length)
	case "enum":
		return oneOf(v, shared(of.values, known.values)).name()
	case "flags":
		names := []string{}
		for _, d := range shared(of.flags, known.flags) {
			names = append(names, d.name())[:len(names)+v.IntN(2)]
		}
		return names
	case "kind":
		return oneOf(v, shared(of.kinds, known.kinds)).name()
	case "entity":
		return oneOf(v, v.entities)
	case "struct":
		values := dynamic.Values{}
		for _, part := range of.parts {
			values[part.name()] = integer(part, *cmp.Or(withID(v.client.parts, part.id), &part))
		}
		return values
	}
	items := make([]int64, length)
	for i := range items {
		items[i] = integer(f, other)
	}
	return items
}

// renamed returns the name that one list has for a name of another, or that name if it has none.
func renamed(name string, from, to []declaration) string {
	for _, d := range shared(from, to) {
		if d.name() == name {
			return withID(to, d.id).name()
		}
	}
	return name
}

// translate returns what a value of one version, as [dynamic.Get] gives it, is in a field of another, as text.
func (v *versionPlay) translate(value any, f declaration, from, to *version) string {
	switch value := value.(type) {
	case ecs.Kind:
		return renamed(v.w.KindName(value), from.kinds, to.kinds)
	case ecs.Entity:
		return v.p.Mirrored(value).String()
	case string:
		return renamed(renamed(value, from.values, to.values), from.kinds, to.kinds)
	case []string:
		var names []string
		for _, name := range value {
			names = append(names, renamed(name, from.flags, to.flags))
		}
		return fmt.Sprint(slices.Sorted(slices.Values(names)))
	case dynamic.Values:
		parts := dynamic.Values{}
		for _, part := range to.parts {
			parts[part.name()] = part.initial
			if like := withID(from.parts, part.id); like != nil {
				parts[part.name()] = value[like.name()]
			}
		}
		return fmt.Sprint(parts)
	case []any:
		for f.form == "array" && len(value) < f.capacity {
			value = append(value, 0)
		}
		return fmt.Sprint(value[:min(len(value), f.capacity)])
	}
	return fmt.Sprint(value)
}

func describeValue(w *ecs.World, value any) string {
	switch value := value.(type) {
	case ecs.Kind:
		return w.KindName(value)
	case []string:
		return fmt.Sprint(slices.Sorted(slices.Values(value)))
	}
	return fmt.Sprint(value)
}

func (v *versionPlay) get(w *ecs.World, e ecs.Entity, component string) dynamic.Values {
	values, err := dynamic.Get(w, e, component)
	check(v.t, err)
	return values
}

// compare holds what the client shows of an entity to what the two versions' ids say that it should.
func (v *versionPlay) compare(e ecs.Entity) {
	m, mirrored := v.p.World(), v.p.Mirrored(e)
	wantEqual(v.t, "a kind", m.KindName(m.KindOf(mirrored)), v.translate(v.w.KindOf(e), declaration{}, v.server, v.client))
	for _, c := range v.server.components {
		like := withID(v.client.components, c.id)
		held, shown := v.get(v.w, e, c.name()), v.get(m, mirrored, cmp.Or(like, &c).name())
		holdsMoved := like != nil && slices.ContainsFunc(like.members, func(f declaration) bool { return withID(c.members, f.id) == nil })
		if (held == nil) != (shown == nil) && (shown == nil || !holdsMoved) {
			v.t.Fatalf("%s is %v on the server, and %v on the client", c.name(), held, shown)
		}
		for _, f := range c.members {
			own, in := v.client.field(f.id)
			switch {
			case held == nil:
			case own != nil:
				if values := v.get(m, mirrored, in.name()); values != nil {
					wantEqual(v.t, own.name(), describeValue(m, values[own.name()]), v.translate(held[f.name()], *own, v.server, v.client))
				}
			case like == nil && f.sent && f.form != "struct":
				wantEqual(v.t, f.name(), describeValue(m, shown[f.name()]), v.translate(held[f.name()], f, v.server, v.client))
			}
		}
	}
	for _, c := range v.client.components {
		for _, f := range c.members {
			like, _ := v.server.field(f.id)
			if values := v.get(m, mirrored, c.name()); like == nil && values != nil && (f.form == "int" || f.form == "float") {
				wantEqual(v.t, f.name(), fmt.Sprint(values[f.name()]), fmt.Sprint(f.initial))
			}
		}
	}
}

func (v *versionPlay) sendRecords() {
	if len(shared(v.server.values, v.client.values)) == 0 || len(shared(v.server.kinds, v.client.kinds)) == 0 {
		return
	}
	own := v.p.World().Raw().Model()
	id := v.IntN(len(v.client.commands))
	command := v.client.commands[id]
	like := withID(v.server.commands, command.id)
	words, want := v.record(v.p.World(), &own.Commands[id], command, cmp.Or(like, &command), v.client, v.server)
	err := netsync.SendWords(v.p.Client, id, words)
	wantEqual(v.t, "whether a command was sent", err == nil, like != nil)
	if like != nil {
		v.sent["commands"] = append(v.sent["commands"], want)
	}

	id = v.IntN(len(v.server.events))
	event, record := v.server.events[id], &v.w.Raw().Model().Events[id]
	like = withID(v.client.events, event.id)
	words, want = v.record(v.w, record, event, cmp.Or(like, &event), v.server, v.client)
	netsync.EmitWords(v.Server, record, words)
	if like != nil {
		v.sent["events"] = append(v.sent["events"], want)
	}

	input := &declaration{names: []string{"Input"}, members: v.server.input}
	words, want = v.record(v.p.World(), &own.Input[0], declaration{members: v.client.input}, input, v.client, v.server)
	netsync.SetInputWords(v.p.Client, words)
	v.sent["input"] = []string{want}
}

// record returns random words for one, and how the other side should describe them.
func (v *versionPlay) record(w *ecs.World, r *model.Record, ours declaration, theirs *declaration, from, to *version) (words []uint64, want string) {
	words = make([]uint64, r.Words)
	values := map[int]any{}
	for i, f := range ours.members {
		other := *cmp.Or(withID(theirs.members, f.id), &f)
		value := v.value(from, to, f, other)
		if f.form == "int" && f.max+other.max > 0 {
			value = int64(v.IntN(51))
		}
		values[f.id] = value
		putValue(w, &r.Fields[i].Type, value, r.Fields[i].Cut(words))
	}
	want = theirs.name()
	for _, f := range theirs.members {
		zero := map[string]string{"int": "0", "float": "0", "enum": to.values[0].name(), "flags": "[]"}[f.form]
		if value, given := values[f.id]; given {
			zero = v.translate(value, f, from, to)
		}
		want += " " + zero
	}
	return words, want
}

func putValue(w *ecs.World, t *model.Type, value any, words []uint64) {
	switch value := value.(type) {
	case int64:
		words[0] = uint64(value)
	case float32:
		words[0] = wire.FromFloat(value)
	case []string:
		for _, name := range value {
			words[0] |= 1 << slices.Index(w.Raw().Model().Enum(t.Name).Values, name)
		}
	case string:
		switch kind, _ := w.KindNamed(value); t.Base {
		case model.TypeKind:
			words[0] = uint64(kind)
		case model.TypeEnum:
			words[0] = uint64(slices.Index(w.Raw().Model().Enum(t.Name).Values, value))
		default:
			wire.PutText(words, value)
		}
	}
}

func describeWords(w *ecs.World, r *model.Record, words []uint64) string {
	text := model.ShortName(r.Name)
	for _, f := range r.Fields {
		var value any = int64(words[f.Start])
		switch f.Type.Base {
		case model.TypeFloat:
			value = wire.Float(words[f.Start])
		case model.TypeString:
			value = wire.Text(f.Cut(words))
		case model.TypeKind:
			value = ecs.Kind(words[f.Start])
		case model.TypeEnum:
			value = w.Raw().Model().Enum(f.Type.Name).Values[words[f.Start]]
		case model.TypeFlags:
			var names []string
			for bit, name := range w.Raw().Model().Enum(f.Type.Name).Values {
				names = append(names, name)[:len(names)+int(words[f.Start]>>bit&1)]
			}
			value = names
		}
		text += " " + describeValue(w, value)
	}
	return text
}

// overflow sends a value that does not fit, if the versions allow one.
func (v *versionPlay) overflow() {
	for _, c := range v.server.components {
		for _, f := range c.members {
			own, _ := v.client.field(f.id)
			var value any
			switch {
			case own == nil || !f.sent:
			case f.form == "int" && own.width < f.width:
				value = math.MaxInt64 >> (64 - f.width)
			case f.form == "string" && own.capacity < f.capacity:
				value = strings.Repeat("x", f.capacity)
			case (f.form == "list" || f.form == "array") && own.capacity < f.capacity:
				value = slices.Repeat([]int{1}, f.capacity)
			}
			if value != nil {
				check(v.t, dynamic.Add(v.w, v.entities[0], c.name(), dynamic.Values{f.name(): value}))
				v.Run(2 * time.Second)
				wantCause(v.t, v.p.Err(), netsync.Mismatch, c.name()+"."+f.name())
				return
			}
		}
	}
}
