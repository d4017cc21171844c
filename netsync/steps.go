package netsync

// inputStep is one sample of a client's input.
type inputStep struct {
	number  int64
	view    int64 // in ticks, times viewsPerTick
	values  []int64
	outcome uint64 // on the client, a hash of what was predicted after it
}

// stepRing holds a run of steps by their numbers. It grows only for a client that needs more.
type stepRing struct{ steps []inputStep }

func (r *stepRing) at(number int64) *inputStep {
	return &r.steps[uint64(number)&uint64(len(r.steps)-1)]
}

// reserve makes room for the steps from first to last, and keeps those from first on.
func (r *stepRing) reserve(first, last int64) {
	size := max(len(r.steps), 64)
	for int64(size) <= last-first {
		size *= 2
	}
	if size == len(r.steps) {
		return
	}
	old := *r
	r.steps = make([]inputStep, size)
	for i := range int64(len(old.steps)) {
		*r.at(first + i) = *old.at(first + i)
	}
}
