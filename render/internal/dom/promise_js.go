package dom

import "syscall/js"

// Ignore keeps a promise's rejection out of the browser's console. Old browsers return undefined in its place.
func Ignore(promise js.Value) {
	if promise.Truthy() {
		promise.Call("catch", js.Global().Get("Boolean")) // any function will do, and this one outlives the program
	}
}
