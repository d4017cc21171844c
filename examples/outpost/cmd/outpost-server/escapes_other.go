//go:build !windows

package main

func obeyEscapes(int) (undo func(), err error) { return func() {}, nil }
