package model

import "errors"

// extent is how many words a type takes, and how many numbers describe it. Those count a packed array's items once.
type extent struct{ words, loose, numbers int64 }

func (c *checker) limited(e extent) extent {
	if e.words > maxWords || e.loose > maxLoose {
		c.fail(errTooLarge)
	}
	if c.err != nil {
		return extent{}
	}
	return e
}

func (c *checker) fields(fields []Field, depth int) (all extent) {
	names := map[string]bool{}
	for i := 0; i < len(fields) && c.err == nil; i++ {
		f := &fields[i]
		c.declare(names, f.Name)
		c.mentions(f.Was...)
		c.mentions(f.Rate)
		if f.Relation != Unrelated && (f.Type.Base != TypeEntity || f.Type.Optional) {
			c.fail(errors.New("a relation on a field that is no entity"))
		}
		e := c.fieldType(&f.Type, depth)
		all = c.limited(extent{all.words + e.words, all.loose + e.loose, all.numbers + e.numbers})
	}
	return all
}

// fieldType cannot overflow, unlike [Type.Words].
func (c *checker) fieldType(t *Type, depth int) (e extent) {
	c.mentions(t.Name, t.With)
	capacity := int64(t.Capacity)
	switch {
	case depth > maxDepth || capacity < 0 || capacity > maxLength || capacity > maxCapacity && t.Base != TypeArray:
		c.fail(errTooLarge)
	case t.Base < TypeBool || int(t.Base) >= len(baseNames),
		(t.Base == TypeList || t.Base == TypeArray) != (t.Elem != nil),
		t.Base == TypeArray && capacity == 0,
		t.Optional && depth > 0,
		(t.Base == TypeStruct) != (len(t.Fields) > 0),
		(t.Base == TypeEnum || t.Base == TypeFlags) && !c.enums[t.Name]:
		c.fail(errors.New("a type that is unknown or incomplete"))
	case t.Base == TypeList:
		item := c.fieldType(t.Elem, depth+1)
		e = extent{words: 1 + capacity*item.words, loose: 1 + capacity*item.loose}
	case t.Base == TypeArray:
		e = c.array(t, depth)
	case t.Base == TypeBytes:
		e = extent{words: 1 + (capacity+7)/8, loose: 2}
	case t.Base == TypeStruct:
		e = c.fields(t.Fields, depth+1)
	default:
		words := int64((&Type{Base: t.Base, Capacity: t.Capacity}).Words())
		e = extent{words, words, words}
	}
	if t.Optional {
		e.words++
		e.loose++
	}
	return c.limited(e)
}

func (c *checker) array(t *Type, depth int) extent {
	item := c.fieldType(t.Elem, depth+1)
	if c.err != nil {
		return extent{}
	}
	length := int64(t.Capacity)
	size, _ := t.Elem.Size()
	if size == 0 {
		return extent{words: length * item.words, loose: length * item.loose}
	}
	e := extent{words: (length*int64(size) + 7) / 8, loose: item.numbers, numbers: length * item.numbers}
	if t.Elem.Base == TypeArray {
		e.loose = item.loose
	}
	return e
}
