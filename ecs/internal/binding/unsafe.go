package binding

import "unsafe"

// Func is a function whose type has been erased. The zero Func is nil.
type Func struct{ closure unsafe.Pointer }

// Erase wraps a function, which may be nil.
func Erase[F any](function F) Func { return *(*Func)(unsafe.Pointer(&function)) }

// As unwraps a function. F must take arguments that are laid out as those of its true type.
func As[F any](f Func) F { return *(*F)(unsafe.Pointer(&f)) }
