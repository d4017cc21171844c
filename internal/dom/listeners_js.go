// Package dom has what the window, the sound device and the transport need of a browser.
package dom

import "syscall/js"

// Listeners is a set of functions that the browser calls. They must not block. The zero value is ready.
type Listeners struct {
	undo []func()
}

// Func returns a JavaScript function that gives handle its first argument.
func (l *Listeners) Func(handle func(js.Value)) js.Func {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	l.undo = append(l.undo, f.Release)
	return f
}

// On listens for a type of event, whose default handle may prevent.
func (l *Listeners) On(target js.Value, event string, handle func(js.Value)) {
	f := l.Func(handle)
	target.Call("addEventListener", event, f, map[string]any{"passive": false})
	l.undo = append(l.undo, func() { target.Call("removeEventListener", event, f) })
}

// Close removes them all.
func (l *Listeners) Close() {
	for _, undo := range l.undo {
		undo()
	}
	l.undo = nil
}
