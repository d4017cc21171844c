package model

import "slices"

// AddRecord lays out a record's fields and gives it the next id of its role.
// It is for a schema that is being built.
func (s *Schema) AddRecord(r Record) {
	records := s.records(r.Role)
	r.layOut(len(*records))
	*records = append(*records, r)
}

func (r *Record) layOut(id int) {
	r.ID = id
	r.Fields, r.Words = LayOut(r.Fields)
	if r.Reply != nil {
		r.Reply = &Record{Role: ReplyRecord, Name: r.Name + "Reply", Fields: r.Reply.Fields}
		r.Reply.layOut(id)
	}
}

// SetRequires works out each component's Requires and Mandatory, from its Uses and
// the components listed as mandatory. It is for a schema that is being built.
func (s *Schema) SetRequires(mandatory []int) {
	for _, id := range s.Closure(mandatory) {
		s.Components[id].Mandatory = true
	}
	for id := range s.Components {
		c := &s.Components[id]
		roots := []int{id}
		if !c.Resource {
			roots = append(roots, mandatory...)
		}
		for _, other := range s.Closure(roots) {
			if other != id {
				c.Requires = append(c.Requires, other)
			}
		}
	}
}

// Closure returns components and all that their Uses bring in, in rising order.
func (s *Schema) Closure(components []int) (closure []int) {
	var visit func(id int)
	visit = func(id int) {
		at, found := slices.BinarySearch(closure, id)
		if found {
			return
		}
		closure = slices.Insert(closure, at, id)
		for _, use := range s.Components[id].Uses {
			visit(use.Component)
		}
	}
	for _, id := range components {
		visit(id)
	}
	return closure
}
