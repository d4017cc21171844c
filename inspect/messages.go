package inspect

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
)

// messageLog keeps the latest messages that entities received.
type messageLog struct {
	world    *ecs.World
	inboxes  map[ecs.Entity]inbox
	selected []ecs.Entity // those that a page has shown, the latest last
	count    int64
	inTick   int // of those to entities that are not selected
}

// inbox is by type, so that a message on every tick does not push out a rare one.
type inbox map[string][]message

type message struct {
	Number int64          `json:"number"`
	Tick   int64          `json:"tick"`
	Name   string         `json:"name"`
	Fields []messageField `json:"fields"`
}

type messageField struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Entity string `json:"entity,omitempty"` // that the text stands for
}

func (m *messageLog) receive(to ecs.Entity, pointer any) {
	if !slices.Contains(m.selected, to) {
		if m.inTick >= maxMessagesInTick || m.inboxes[to] == nil && len(m.inboxes) >= maxInboxes {
			return
		}
		m.inTick++
	}
	if m.inboxes == nil {
		m.inboxes = map[ecs.Entity]inbox{}
	}
	if m.inboxes[to] == nil {
		m.inboxes[to] = inbox{}
	}
	value := reflect.ValueOf(pointer).Elem()
	name := value.Type().Name()
	kept := m.inboxes[to][name]
	m.count++
	m.inboxes[to][name] = append(kept[max(len(kept)+1-maxMessagesOfType, 0):], message{m.count, m.world.Tick(), name, m.fieldsOf(value)})
}

func (m *messageLog) fieldsOf(value reflect.Value) (fields []messageField) {
	if value.Kind() != reflect.Struct {
		return nil
	}
	for field, value := range value.Fields() {
		if !field.IsExported() {
			continue
		}
		if value.Type().PkgPath() == reflect.TypeFor[ecs.Entity]().PkgPath() && strings.HasPrefix(value.Type().Name(), "Opt[") {
			if !value.FieldByName("OK").Bool() {
				continue
			}
			value = value.FieldByName("Value")
		}
		first, size := utf8.DecodeRuneInString(field.Name)
		f := messageField{Name: string(unicode.ToLower(first)) + field.Name[size:]}
		switch x := value.Interface().(type) {
		case ecs.Entity:
			f.Text = strings.TrimSpace(m.world.KindName(m.world.KindOf(x)) + " " + x.String())
			if x != ecs.None {
				f.Entity = x.String()
			}
		case ecs.Kind:
			f.Text = cmp.Or(m.world.KindName(x), "none")
		case float32, mgl32.Vec2, mgl32.Vec3:
			f.Text = strings.ReplaceAll(fmt.Sprintf("%.5g", x), " ", ", ")
		default:
			f.Text = fmt.Sprintf("%+v", x)
		}
		if len(f.Text) > maxMessageText {
			f.Text = strings.ToValidUTF8(f.Text[:maxMessageText], "") + "…"
		}
		fields = append(fields, f)
	}
	return fields
}

// endTick makes room by forgetting the entities that have gone longest without a message.
func (m *messageLog) endTick() {
	m.inTick = 0
	if len(m.inboxes) < maxInboxes {
		return
	}
	newest := map[ecs.Entity]int64{}
	for e, box := range m.inboxes {
		for _, messages := range box {
			newest[e] = max(newest[e], messages[len(messages)-1].Number)
		}
	}
	median := slices.Sorted(maps.Values(newest))[len(newest)/2]
	maps.DeleteFunc(m.inboxes, func(e ecs.Entity, _ inbox) bool { return newest[e] < median && !slices.Contains(m.selected, e) })
}

// read returns an entity's messages with the newest first, and from now on misses none.
func (m *messageLog) read(e ecs.Entity) []message {
	others := slices.DeleteFunc(m.selected, func(other ecs.Entity) bool { return other == e })
	m.selected = append(others[max(len(others)+1-maxSelected, 0):], e)
	all := slices.Concat(slices.Collect(maps.Values(m.inboxes[e]))...)
	slices.SortFunc(all, func(a, b message) int { return cmp.Compare(b.Number, a.Number) })
	return all
}
