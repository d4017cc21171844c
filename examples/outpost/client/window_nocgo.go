//go:build !cgo && !js

package client

import (
	"context"
	"errors"
)

var errNoCgo = errors.New("this was built without cgo, and cannot draw: install a C compiler, SDL2 and OpenGL, as make run does")

// Run needs cgo.
func Run(context.Context, Options) error { return errNoCgo }

// Screenshot needs cgo.
func Screenshot(Options, int64, string) error { return errNoCgo }
