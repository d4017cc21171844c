package ecs

import (
	"fmt"
	"reflect"
)

// Optional is a query's column for a component that an entity need not have.
// It is nil in tables without it.
type Optional[T any] []T

func (Optional[T]) optional() {}

// Without is a query's field that excludes entities with a T.
type Without[T any] struct{}

func (Without[T]) excluded() reflect.Type { return reflect.TypeFor[T]() }

// viewLayout describes a struct of columns, as [Query] and [SpawnMany] take.
type viewLayout struct {
	required, excluded mask
	columns            []viewColumn
	related            []*relatedComponent // those of the columns that have relation fields
}

type viewColumn struct {
	offset    uintptr
	component *component // nil for the handles
}

func layoutOf[View any](w *World) *viewLayout {
	layout := w.byView.get(keyOf[View]())
	if layout == nil {
		layout = w.newViewLayout(reflect.TypeFor[View]())
		w.byView.put(keyOf[View](), layout)
	}
	return layout
}

func (w *World) newViewLayout(view reflect.Type) *viewLayout {
	if view.Kind() != reflect.Struct {
		panic(fmt.Sprintf("ecs: a query needs a struct of slices, not %s", view))
	}
	layout := &viewLayout{}
	for field := range view.Fields() {
		switch zero := reflect.Zero(field.Type).Interface().(type) {
		case interface{ excluded() reflect.Type }:
			layout.excluded.add(w.plainComponent(zero.excluded()).id)
		case []Entity:
			layout.columns = append(layout.columns, viewColumn{offset: field.Offset})
		case interface{ optional() }:
			layout.columns = append(layout.columns, viewColumn{field.Offset, w.plainComponent(field.Type.Elem())})
		default:
			if field.Type.Kind() != reflect.Slice {
				panic(fmt.Sprintf("ecs: the query's field %s must be []%s, ecs.Optional or ecs.Without", field.Name, field.Type))
			}
			c := w.plainComponent(field.Type.Elem())
			layout.required.add(c.id)
			layout.columns = append(layout.columns, viewColumn{field.Offset, c})
		}
	}
	for _, column := range layout.columns {
		if c := column.component; c != nil && c.related != nil {
			layout.related = append(layout.related, c.related)
		}
	}
	return layout
}

func (l *viewLayout) matches(t *table) bool {
	missing := l.required
	missing.subtract(t.mask)
	allowed := t.mask
	allowed.subtract(l.excluded)
	return missing == mask{} && allowed == t.mask && !t.holdsResources()
}

// setView points a view to the rows of some entities of a table. start gives the first row of a column.
func setView[View any](view *View, layout *viewLayout, t *table, entities []Entity, start func(*component) pointer) {
	for _, column := range layout.columns {
		switch c := column.component; {
		case c == nil:
			setSlice(view, column.offset, firstEntity(entities), len(entities))
		case t.mask.has(c.id):
			setSlice(view, column.offset, start(c), len(entities))
		default:
			setSlice(view, column.offset, nil, 0)
		}
	}
}
