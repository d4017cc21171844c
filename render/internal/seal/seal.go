// Package seal lets render's packages reach into one another's public types,
// with no exported method that a game could come to depend on.
package seal

// Box is embedded in a public type, under an unexported alias.
type Box[T any] struct{ inside T }

// In returns a box that holds a value.
func In[T any](inside T) Box[T] { return Box[T]{inside} }

func (b *Box[T]) open() T { return b.inside }

// Open returns what is in the box that a type embeds.
func Open[T any](public interface{ open() T }) T { return public.open() }
