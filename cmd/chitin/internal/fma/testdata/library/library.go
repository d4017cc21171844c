// Package library stands for a dependency, which is not checked.
package library

//go:noinline
func Mix[T float32 | float64](a, b, t T) T { return a + (b-a)*t }

func Sum(a, b float32) float32 { return a + b }

type Spring[T float32 | float64] struct{ Rest, Stiffness T }

func (s *Spring[T]) Force(x T) T { return s.Rest + s.Stiffness*x }
