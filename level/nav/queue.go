package nav

// queue is a binary heap with the lowest priority on top. container/heap would
// allocate for each entry.
type queue []entry

type entry struct {
	priority float32
	place    int32
}

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, i := *q, len(*q)-1
	for parent := (i - 1) / 2; i > 0 && e.priority < heap[parent].priority; parent = (i - 1) / 2 {
		heap[i], i = heap[parent], parent
	}
	heap[i] = e
}

func (q *queue) pop() entry {
	heap := *q
	top, last, size := heap[0], heap[len(heap)-1], len(heap)-1
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && heap[child+1].priority < heap[child].priority {
			child++
		}
		if last.priority <= heap[child].priority {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	*q = heap[:size]
	return top
}
