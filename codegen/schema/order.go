package schema

import "slices"

// edge says that a node comes after another, because of the line at pos.
type edge[T any] struct {
	first T
	pos   Pos
}

// sortAfter returns nodes as given, but each after those that its edges name.
// It reports each cycle with its path, and ignores the edge that closes it.
func sortAfter[T comparable](nodes []T, edges func(T) []edge[T], onCycle func(pos Pos, path []T)) []T {
	var order, path []T
	state := map[T]progress{}
	var visit func(T)
	visit = func(item T) {
		if state[item] != unvisited {
			return
		}
		state[item], path = visiting, append(path, item)
		for _, e := range edges(item) {
			if state[e.first] == visiting {
				onCycle(e.pos, slices.Clone(path[slices.Index(path, e.first):]))
			}
			visit(e.first)
		}
		state[item], path = visited, path[:len(path)-1]
		order = append(order, item)
	}
	for _, item := range nodes {
		visit(item)
	}
	return order
}

func (l *loader) orderComponents() []*Component {
	return sortAfter(l.components.all,
		func(c *Component) []edge[*Component] {
			return mapped(c.Requires, func(use Use) edge[*Component] { return edge[*Component]{use.Component, use.Pos} })
		},
		func(pos Pos, path []*Component) {
			l.Errorf(pos, "components require each other: %s", cycle(namesOf(path)))
		})
}

// orderKinds returns each kind after the one that it extends.
func (l *loader) orderKinds() []*Kind {
	return sortAfter(l.kinds.all,
		func(kind *Kind) []edge[*Kind] {
			if kind.Extends == nil {
				return nil
			}
			return []edge[*Kind]{{kind.Extends, kind.body.Get("extends").Pos}}
		},
		func(pos Pos, path []*Kind) {
			l.Errorf(pos, "kinds extend each other: %s", cycle(namesOf(path)))
			path[len(path)-1].Extends = nil
		})
}

// orderHandlers returns the one order of each message's handlers: that of the
// components, with a handler that says before moved up ahead of its targets.
func (l *loader) orderHandlers() (all []Dispatch) {
	handlers := map[*Message][]*Component{}
	for _, c := range l.schema.Components {
		for _, handler := range c.Handlers {
			handlers[handler.Message] = append(handlers[handler.Message], c)
		}
	}
	for _, message := range l.messages.all {
		movedAhead := map[*Component][]edge[*Component]{}
		for _, c := range handlers[message] {
			handler := c.handler(message)
			for i, target := range handler.Before {
				if target.handler(message) == nil {
					l.Errorf(handler.beforeAt[i], "%s does not handle %s, so nothing can come before it", target.Name, message.Name)
				}
				movedAhead[target] = append(movedAhead[target], edge[*Component]{c, handler.beforeAt[i]})
			}
		}
		order := sortAfter(handlers[message],
			func(c *Component) []edge[*Component] { return movedAhead[c] },
			func(pos Pos, path []*Component) {
				slices.Reverse(path)
				l.Errorf(pos, "handlers of %s each come before the next: %s", message.Name, cycle(namesOf(path)))
			})
		if len(order) > 0 {
			all = append(all, Dispatch{message, order})
		}
	}
	return all
}
