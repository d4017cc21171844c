package host

import "errors"

// closers undoes what a match or a server has opened, the last first.
type closers []func() error

func (c *closers) add(closer func() error) { *c = append(*c, closer) }

func (c *closers) close() (err error) {
	for len(*c) > 0 {
		last := (*c)[len(*c)-1]
		*c = (*c)[:len(*c)-1]
		err = errors.Join(err, last())
	}
	return err
}
