package bsp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/level"
)

// What the format's entities assume where a map says nothing.
const (
	defaultGravity = 800
	defaultDamage  = 5
	hurtsPerSecond = 10

	startsOffFlag = 1
	slowFlag      = 16 // hurts once a second
)

// staticClasses are the brush entities that are not meant to move.
var staticClasses = []string{"func_static", "func_group", "func_wall", "func_illusionary"}

// targets finds entities by name. The first of a name wins.
type targets map[string]level.Entity

func (t targets) of(e level.Entity) (level.Entity, bool) {
	target, ok := t[strings.ToLower(e.Properties["target"])]
	return target, ok
}

func (c *converter) addEntities() error {
	entities, err := parseEntities(c.entities)
	if err != nil {
		return err
	}
	named := targets{}
	for _, e := range entities {
		name := strings.ToLower(e.Name)
		if _, taken := named[name]; !taken && name != "" {
			named[name] = e
		}
	}
	c.source.Gravity = defaultGravity
	for i, e := range entities {
		c.warnings.checkKeys(e)
		reference, hasModel := strings.CutPrefix(e.Properties["model"], "*")
		switch {
		case i == 0 && e.Class == "worldspawn":
			c.source.Name = e.Properties["message"]
			c.source.Gravity = max(0, number(e.Properties["gravity"], defaultGravity))
		case hasModel:
			if err := c.addBrushEntity(e, reference, named); err != nil {
				return fmt.Errorf("entity %d: %w", i, err)
			}
		default:
			c.source.Entities = append(c.source.Entities, e)
		}
	}
	if err := c.linkMovers(); err != nil {
		return err
	}
	for _, t := range c.source.Triggers {
		c.warnings.checkTrigger(t)
	}
	return nil
}

func (c *converter) addBrushEntity(e level.Entity, reference string, named targets) error {
	index, err := strconv.ParseInt(reference, 10, 32)
	if err != nil {
		return fmt.Errorf("its model %.20q is no number", reference)
	}
	m, err := element(c.models, int32(index), "model")
	if err != nil {
		return err
	}
	class := strings.ToLower(e.Class)
	if mover, ok := c.mover(class, e, m.Bounds, named); ok {
		return c.addMover(mover, m)
	}
	offset := e.Position
	if strings.HasPrefix(class, "func_") {
		if !slices.Contains(staticClasses, class) {
			c.warnings.add("movers of unknown classes stay where the map puts them", class)
		}
		return c.addModel(m, placement{offset, class != "func_illusionary", &c.world})
	}
	e.Position = m.Bounds.Translate(offset).Center()
	t := trigger(e, named)
	t.Brushes, err = c.brushesOf(m, offset)
	c.source.Triggers = append(c.source.Triggers, t)
	return err
}

// trigger works out what a volume does, by its class or by that of its target.
func trigger(e level.Entity, named targets) level.Trigger {
	t := level.Trigger{Entity: e}
	target, hasTarget := named.of(e)
	beyond, hasBeyond := named.of(target)
	flags := spawnFlags(e)
	switch class := strings.ToLower(e.Class); {
	case class == "trigger_hurt" && flags&startsOffFlag == 0:
		t.Kind, t.Damage = level.Hurt, number(e.Properties["dmg"], 0)
		if t.Damage == 0 {
			t.Damage = defaultDamage
		}
		if flags&slowFlag == 0 {
			t.Damage *= hurtsPerSecond
		}
	case class == "trigger_push" && hasTarget:
		t.Kind, t.Target = level.JumpPad, target.Position
	case class == "trigger_teleport" && hasTarget:
		t.Kind, t.Target, t.Yaw = level.Teleporter, target.Position, target.Yaw
	case strings.EqualFold(target.Class, "target_teleporter") && hasBeyond:
		t.Kind, t.Target, t.Yaw = level.Teleporter, beyond.Position, beyond.Yaw
	case strings.EqualFold(target.Class, "target_push") && hasBeyond:
		t.Kind, t.Target = level.JumpPad, e.Position.Add(beyond.Position.Sub(target.Position))
	}
	return t
}

func spawnFlags(e level.Entity) int { return int(number(e.Properties["spawnflags"], 0)) }
