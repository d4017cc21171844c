//go:build !unix

package cli

func inForeground(int) bool { return true }
