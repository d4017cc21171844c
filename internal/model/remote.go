package model

import (
	"errors"
	"math"
	"slices"
	"strings"
)

// What the other end's schema may have beyond one's own, so that adapting to it takes bounded memory.
const (
	maxExtraValueWords = 8 << 20
	maxExtraLanes      = 1 << 14 // of all components
	maxExtraKindLanes  = 1 << 20 // of all kinds
)

// CheckRemote returns an error unless a schema that has passed [Schema.Resolve] is one that the other
// end of a connection could have, as far as adapting depends on that, and is not much larger than one's own.
func (s *Schema) CheckRemote(own *Schema) error {
	lanes, kindLanes := s.lanes()
	ownLanes, ownKindLanes := own.lanes()
	if s.ValueWords() > own.ValueWords()+maxExtraValueWords || lanes > ownLanes+maxExtraLanes || kindLanes > ownKindLanes+maxExtraKindLanes {
		return errors.New("the schema is too large")
	}
	if slices.ContainsFunc(s.Components, func(c Component) bool { return strings.HasPrefix(c.Name, paddingPrefix) }) {
		return errors.New("the schema has a name that is unfit")
	}
	for t := range s.eachType {
		if !t.hasUsableOptions() {
			return errors.New("the schema has a step or a bound that cannot be")
		}
	}
	for t := range (&Schema{Input: s.Input}).eachType {
		if t.Base == TypeString || t.HasItems() {
			return errors.New("the schema has input of varying length")
		}
	}
	if hasCycle(s.rates()) || hasCycle(s.extensions()) {
		return errors.New("the schema has a cycle")
	}
	return nil
}

// lanes returns about how many the components have, and how many the kinds and records do.
func (s *Schema) lanes() (components, kinds int64) {
	c := checker{enums: map[string]bool{}}
	for _, enum := range s.Enums {
		c.enums[enum.Name] = true
	}
	each := make([]int64, len(s.Components))
	for id := range s.Components {
		each[id] = c.fields(s.Components[id].Fields, 0).loose
		components += each[id]
	}
	for _, k := range s.Kinds {
		for _, id := range k.Components {
			kinds += each[id] + 1
		}
	}
	for role := range StructRecord {
		for _, r := range s.Records(role) {
			kinds += int64(r.Words) + 1
			if r.Reply != nil {
				kinds += int64(r.Reply.Words)
			}
		}
	}
	return components, kinds
}

func (t *Type) hasUsableOptions() bool {
	if !(t.Step >= 0 && t.Step <= math.MaxFloat32 && t.Min.Or(math.Inf(-1)) <= t.Max.Or(math.Inf(1))) {
		return false
	}
	item := *t
	for item.Elem != nil {
		item = item.Item()
	}
	switch base := item.Base.family(); {
	case item.Step == 0, base >= TypeFloat && base <= TypeQuat:
		return true
	case base == TypeInt64, base == TypeDuration, base == TypeTime:
		return item.Step == math.Trunc(item.Step) && item.Step < math.MaxInt64
	}
	return false
}

// rates returns the field that gives each one's rate, by their qualified names.
func (s *Schema) rates() map[string]string {
	rates := map[string]string{}
	for _, c := range s.Components {
		for _, f := range c.Fields {
			if f.Rate != "" {
				rates[c.Name+"."+f.Name] = f.Rate
			}
		}
	}
	return rates
}

// extensions returns the kind that each one extends.
func (s *Schema) extensions() map[uint32]uint32 {
	bases := map[uint32]uint32{}
	for _, k := range s.Kinds {
		bases[k.ID] = k.Extends
	}
	return bases
}

// hasCycle empties a map from each thing to the next.
func hasCycle[K comparable](next map[K]K) bool {
	for start := range next {
		path := map[K]bool{}
		for at, more := start, true; more; {
			if path[at] {
				return true
			}
			path[at] = true
			from := at
			at, more = next[from]
			delete(next, from)
		}
	}
	return false
}
