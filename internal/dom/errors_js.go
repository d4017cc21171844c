package dom

import "syscall/js"

// Ignore keeps a promise's rejection out of the browser's console. Old browsers return undefined in its place.
func Ignore(promise js.Value) {
	if promise.Truthy() {
		promise.Call("catch", js.Global().Get("Boolean")) // any function will do, and this one outlives the program
	}
}

// Try returns what JavaScript throws during call, which would otherwise be a panic.
func Try(call func()) (err error) {
	defer func() {
		failure := recover()
		if thrown, ok := failure.(js.Error); ok {
			err = thrown
		} else if failure != nil {
			panic(failure)
		}
	}()
	call()
	return nil
}
