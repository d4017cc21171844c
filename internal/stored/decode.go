package stored

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/ecs"
)

// MaxSchemaBytes is the most that encoded descriptors may take.
const MaxSchemaBytes = 16 << 20

// These are at least the limits of the schema language.
const (
	maxKinds     = 4096
	maxWords     = 4096
	maxCapacity  = 1 << 15
	maxDepth     = 20
	maxValues    = 1 << 16
	maxNameBytes = 1000
)

// Encode returns the descriptors as JSON.
func (s *Schema) Encode() []byte {
	data, _ := json.Marshal(s) // it holds only text and whole numbers
	return data
}

// Decode reverses [Schema.Encode]. Whatever the data, a result is within the
// schema language's limits and its names are fit to print.
func Decode(data []byte) (*Schema, error) {
	if len(data) > MaxSchemaBytes {
		return nil, fmt.Errorf("the descriptors are larger than the limit of %d MiB", MaxSchemaBytes>>20)
	}
	s := &Schema{}
	if json.Unmarshal(data, s) != nil {
		return nil, errors.New("the descriptors are malformed")
	}
	if err := s.check(); err != nil {
		return nil, fmt.Errorf("the descriptors have %w", err)
	}
	return s, nil
}

// IsName reports whether a name from a file is short and safe to print.
func IsName(name string) bool {
	return name != "" && len(name) <= maxNameBytes && utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
}

func checkNames[T any](items []T, nameOf func(*T) string) (map[string]bool, error) {
	seen := make(map[string]bool, len(items))
	for i := range items {
		name := nameOf(&items[i])
		if !IsName(name) || seen[name] {
			return nil, fmt.Errorf("a name that is unfit or repeated, %.40q", name)
		}
		seen[name] = true
	}
	return seen, nil
}

// check also works out where each field's words are.
func (s *Schema) check() error {
	if len(s.Components) > ecs.MaxComponents || len(s.Kinds) > maxKinds {
		return errors.New("too many components or kinds")
	}
	enums, err := checkNames(s.Enums, func(e *Enum) string { return e.Name })
	if err != nil {
		return err
	}
	for _, enum := range s.Enums {
		if len(enum.Values) > maxValues {
			return fmt.Errorf("too many values of %s", enum.Name)
		}
		if _, err := checkNames(enum.Values, func(name *string) string { return *name }); err != nil {
			return err
		}
	}
	for _, groups := range [][]Group{s.Components, s.Input, s.Commands, s.Events} {
		if err := checkGroups(groups, enums); err != nil {
			return err
		}
	}
	return s.checkKinds()
}

func checkGroups(groups []Group, enums map[string]bool) error {
	_, err := checkNames(groups, func(g *Group) string { return g.Name })
	for i := 0; i < len(groups) && err == nil; i++ {
		if groups[i].Words, err = checkFields(groups[i].Fields, enums, 0); err == nil {
			_, err = checkNames(groups[i].Thinkers, func(t *Thinker) string { return t.Name })
		}
	}
	return err
}

func (s *Schema) checkKinds() error {
	if _, err := checkNames(s.Kinds, func(k *Kind) string { return k.Name }); err != nil {
		return err
	}
	taken := map[ecs.Kind]bool{ecs.NoKind: true}
	for _, k := range s.Kinds {
		for i, id := range k.Components {
			if id < 0 || id >= len(s.Components) || s.Components[id].Resource || i > 0 && id <= k.Components[i-1] {
				return fmt.Errorf("a wrong list of components for %s", k.Name)
			}
		}
		if taken[k.Kind] {
			return fmt.Errorf("a wrong number for %s", k.Name)
		}
		taken[k.Kind] = true
	}
	return nil
}

func checkFields(fields []Field, enums map[string]bool, depth int) (words int, err error) {
	if _, err := checkNames(fields, func(f *Field) string { return f.Name }); err != nil {
		return 0, err
	}
	for i := range fields {
		f := &fields[i]
		if err := f.check(enums, depth); err != nil {
			return 0, err
		}
		if f.start, words = words, words+f.words; words > maxWords {
			return 0, errTooLarge
		}
	}
	return words, nil
}

var errTooLarge = errors.New("a type that is too large")

func (t *Type) check(enums map[string]bool, depth int) (err error) {
	if depth > maxDepth || t.Capacity < 0 || t.Capacity > maxCapacity {
		return errTooLarge
	}
	t.base = ecs.Base(max(slices.Index(baseNames, t.Base), 0))
	switch {
	case t.base == 0, t.base == ecs.TypeList && t.Elem == nil, t.base == ecs.TypeStruct && len(t.Fields) == 0,
		(t.base == ecs.TypeEnum || t.base == ecs.TypeFlags) && !enums[t.Enum]:
		return fmt.Errorf("a type that is unknown or incomplete, %.40q", t.Base)
	case t.base == ecs.TypeList:
		err = t.Elem.check(enums, depth+1)
		t.words = 1 + t.Capacity*t.Elem.words
	case t.base == ecs.TypeStruct:
		t.words, err = checkFields(t.Fields, enums, depth+1)
	default:
		t.words = (&ecs.Type{Base: t.base, Capacity: t.Capacity}).Words()
	}
	if t.Optional {
		t.words++
	}
	if err == nil && t.words > maxWords {
		return errTooLarge
	}
	return err
}
