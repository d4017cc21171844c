package host

import (
	"errors"
	"fmt"
	"os"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
)

// recording is a demo of a whole server, and its file.
type recording struct {
	*demo.Recorder
	file *os.File
}

// record never replaces a file, as a demo of people cannot be made again.
func record(path string, server *netsync.Server) (*recording, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot record a demo: %w", err)
	}
	recorder, err := demo.Record(file, server, nil)
	if err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	return &recording{recorder, file}, nil
}

func (r *recording) close() error { return errors.Join(r.Close(), r.file.Close()) }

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
