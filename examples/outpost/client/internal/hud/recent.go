package hud

const remembered = 8

// recent is the last few of something.
type recent[T any] struct {
	items [remembered]T
	added int
}

func (r *recent[T]) add(item T) {
	r.items[r.added%remembered] = item
	r.added++
}

func (r *recent[T]) len() int { return min(r.added, remembered) }

// get counts back from the newest, which is 0.
func (r *recent[T]) get(back int) *T { return &r.items[(r.added-1-back)%remembered] }
