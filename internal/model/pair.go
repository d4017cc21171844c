package model

import (
	"slices"
	"strings"
)

// named is a declaration.
type named interface {
	names() (name string, was []string)
}

func (c Component) names() (name string, was []string) { return c.Name, c.Was }
func (k Kind) names() (name string, was []string)      { return k.Name, k.Was }
func (r Record) names() (name string, was []string)    { return r.Name, r.Was }
func (t Thinker) names() (name string, was []string)   { return t.Name, nil }
func (e Enum) names() (name string, was []string)      { return e.Name, nil }
func (r Rename) names() (name string, was []string)    { return r.Name, r.Was }

// names leaves out those that the field had in other components.
func (f Field) names() (name string, was []string) {
	return f.Name, slices.DeleteFunc(slices.Clone(f.Was), isPath)
}

// isPath reports whether a field's earlier name includes a component.
func isPath(was string) bool { return strings.Contains(was, ".") }

// pair returns the index in now of each of old, or Gone. No two get the same.
func pair[T named](old, now []T) []int {
	olds, news := newSide(old), newSide(now)
	for _, spell := range []spelling{withPackage, withoutPackage} {
		olds.pairNames(news, spell)
		olds.pairClaims(news, spell)
		news.pairClaims(olds, spell)
		olds.pairShared(news, spell)
	}
	return olds.partners
}

// spelling gives the form in which a declaration's name, or one of its earlier names, is compared.
type spelling func(declared, short string) string

func withPackage(declared, short string) string {
	return strings.TrimSuffix(declared, ShortName(declared)) + short
}

func withoutPackage(_, short string) string { return short }

// side is one of two lists that are being paired.
type side[T named] struct {
	items    []T
	partners []int // the index of each in the other list, or Gone
}

func newSide[T named](items []T) side[T] {
	return side[T]{items, slices.Repeat([]int{Gone}, len(items))}
}

func (s side[T]) join(i int, other side[T], j int) {
	s.partners[i] = j
	other.partners[j] = i
}

// nameIndex finds an item by a name. It has Gone for one that several items have.
type nameIndex map[string]int

func (x nameIndex) add(name string, i int) {
	if first, taken := x[name]; taken && first != i {
		i = Gone
	}
	x[name] = i
}

func (x nameIndex) find(name string) int {
	if i, ok := x[name]; ok {
		return i
	}
	return Gone
}

// byName indexes the items that have no partner yet.
func (s side[T]) byName(spell spelling) nameIndex {
	x := nameIndex{}
	for i := range s.items {
		if s.partners[i] == Gone {
			name, _ := s.items[i].names()
			x.add(spell(name, ShortName(name)), i)
		}
	}
	return x
}

// byWas is byName for their earlier names.
func (s side[T]) byWas(spell spelling) nameIndex {
	x := nameIndex{}
	for i := range s.items {
		for _, was := range s.earlier(i, spell) {
			x.add(was, i)
		}
	}
	return x
}

// earlier returns the earlier names of an item, unless it has a partner.
func (s side[T]) earlier(i int, spell spelling) (names []string) {
	if s.partners[i] != Gone {
		return nil
	}
	name, was := s.items[i].names()
	for _, short := range was {
		names = append(names, spell(name, short))
	}
	return names
}

func (s side[T]) pairNames(other side[T], spell spelling) {
	theirs := other.byName(spell)
	for name, i := range s.byName(spell) {
		if j := theirs.find(name); i != Gone && j != Gone {
			s.join(i, other, j)
		}
	}
}

// pairClaims gives each of the other side the item that has the first of its earlier names.
func (s side[T]) pairClaims(other side[T], spell spelling) {
	claims := other.byWas(spell)
	if len(claims) == 0 {
		return
	}
	ours := s.byName(spell)
	for j := range other.items {
		for _, was := range other.earlier(j, spell) {
			if i := ours.find(was); i != Gone && claims[was] == j {
				s.join(i, other, j)
				break
			}
		}
	}
}

// pairShared pairs items that share earlier names with each other, and with no third.
func (s side[T]) pairShared(other side[T], spell spelling) {
	ours, theirs := s.byWas(spell), other.byWas(spell)
	for i := range s.items {
		j := theirs.only(s.earlier(i, spell))
		if j != Gone && ours.only(other.earlier(j, spell)) == i {
			s.join(i, other, j)
		}
	}
}

// only returns the one item that has any of the names, or Gone.
func (x nameIndex) only(names []string) int {
	found := Gone
	for _, name := range names {
		i, ok := x[name]
		if !ok {
			continue
		}
		if i == Gone || found != Gone && found != i {
			return Gone
		}
		found = i
	}
	return found
}
