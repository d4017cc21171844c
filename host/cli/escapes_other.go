//go:build !windows

package cli

func obeyEscapes(int) (undo func(), err error) { return func() {}, nil }
