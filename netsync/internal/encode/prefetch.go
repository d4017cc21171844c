package encode

import "github.com/chitin-ecs/chitin/netsync/internal/prefetch"

// PrefetchStages is how many clients before its turn one is first given to [Client.Prefetch].
const PrefetchStages = 4

// Prefetch sends for the memory that serving a ready client will read, when a number of others
// still come before it. Each call follows the pointers that the one before has fetched.
func (c *Client) Prefetch(before int) {
	switch before {
	case 4:
		prefetch.Value(c)
	case 3:
		prefetch.Value(c.stream)
		prefetch.Value(c.viewer)
		prefetch.Value(c.session)
	case 2:
		s := c.stream
		prefetch.Value(s.view)
		prefetch.Value(s.link)
		prefetch.Slice(s.busy)
		prefetch.Slice(s.sent)
		prefetch.Slice(s.spares)
		prefetch.Slice(c.viewer.Owned())
	case 1:
		s := c.stream
		s.view.Prefetch()
		if len(s.sent) > 1 {
			prefetch.Slice(s.sent[1].records) // which are the likeliest to have been acknowledged
		}
		if len(s.spares) > 0 {
			spare := s.spares[len(s.spares)-1]
			prefetch.Slice(spare[:cap(spare)])
		}
	}
}

// PrefetchForAcks is [Client.Prefetch] for reading acknowledgements, from three before.
func (c *Client) PrefetchForAcks(before int) {
	switch {
	case before == 3:
		prefetch.Value(c)
	case c.stream == nil:
	case before == 2:
		prefetch.Value(c.stream)
	case before == 1:
		prefetch.Slice(c.stream.sent)
	}
}

// valuesAhead is how many records before its turn an entity's values are sent for.
const valuesAhead = 5

func (e *Encoder) fetchValues() {
	if e.fetched < len(e.unshared) {
		e.store.Versions(e.unshared[e.fetched]).PrefetchValues()
		e.fetched++
	}
}
