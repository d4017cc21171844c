// Package memory sizes the lists that a server keeps for each entity, slot or frame, where what append wastes would add up.
package memory

// Extend makes a list at least a length, with zeros. It leaves an eighth to spare when it has to move.
func Extend[T any](list *[]T, length int) {
	if length > len(*list) {
		Reserve(list, length)
		clear((*list)[len(*list):length])
		*list = (*list)[:length]
	}
}

// Reserve makes room for a list to reach a length.
func Reserve[T any](list *[]T, length int) {
	const least = 16
	if length > cap(*list) {
		*list = append(Make[T](length + length/8 + least)[:0], *list...)
	}
}

// Trimmed empties a list that is used again in each frame. It lets go of the memory that one busy frame, such as the first, left.
func Trimmed[T any](list []T) []T {
	const small = 4096
	if cap(list) > small && cap(list) > 3*len(list) {
		return make([]T, 0, len(list)+len(list)/4)
	}
	return list[:0]
}

// Cleared is [Trimmed] for a map, which would otherwise take as long to clear as it ever did. A nil one stays so.
func Cleared[K comparable, V any](m map[K]V) map[K]V {
	const small = 256
	if len(m) > small {
		return map[K]V{}
	}
	if len(m) > 0 {
		clear(m)
	}
	return m
}
