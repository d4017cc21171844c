package save

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
)

// Loss is something in a save, journal or demo that today's schema has no place for.
type Loss struct {
	What  string // a kind, component, field or thinker, as the file names it
	Why   string
	Count int // of entities or values, or 0 where they are not counted
}

func (l Loss) String() string {
	if l.Count == 0 {
		return l.What + ": " + l.Why
	}
	return fmt.Sprintf("%s: %s (%d in the save)", l.What, l.Why, l.Count)
}

// Losses is the error of a [Save.Load] that would drop data. It is sorted by name.
type Losses []Loss

func (losses Losses) Error() string {
	var text strings.Builder
	text.WriteString("loading the save would lose data:")
	for _, loss := range losses {
		text.WriteString("\n  " + loss.String())
	}
	return text.String()
}

// Load replaces the entities, resources, clock and random source of a world with
// the saved ones. Give the world its systems, hooks and services first, and make
// its server or loop afterwards: under a server, the error is [ErrInUse].
// After an error the world is as it was. If
// anything would be lost, the error is a [Losses].
//
// Hooks from [ecs.OnAdd] run for every loaded component once the whole world is
// there, so that they can fill side tables: see [Loading]. OnCreate methods do
// not, but for components that the schema has given an entity since it was saved.
func (s *Save) Load(w *ecs.World, options ...Option) error {
	_, err := s.load(w, false, options)
	return err
}

// LoadWithLosses is [Save.Load] with consent to lose data. It returns what was lost.
// An enum value that is gone becomes one that has no name and equals no constant.
func (s *Save) LoadWithLosses(w *ecs.World, options ...Option) ([]Loss, error) {
	return s.load(w, true, options)
}

func (s *Save) load(w *ecs.World, consent bool, options []Option) ([]Loss, error) {
	if err := w.Raw().CanRestore(); err != nil {
		return nil, fmt.Errorf("cannot load the save: %w", err)
	}
	world, losses, err := migrate(s, w, options)
	if err != nil {
		return nil, fmt.Errorf("cannot load the save: %w", err)
	}
	if len(losses) > 0 && !consent {
		return nil, losses
	}
	ecs.Provide(w, loading(true))
	defer ecs.Provide(w, loading(false))
	if err := w.Raw().Restore(world); err != nil {
		return nil, fmt.Errorf("cannot load the save: %w", corrupt(err))
	}
	return losses, nil
}

type loading bool

// Loading reports whether a save is being loaded into the world. A hook that
// changes the world should do nothing then, as the save already has its changes.
func Loading(w *ecs.World) bool {
	now, _ := ecs.Service[loading](w)
	return bool(now)
}
