//go:build !unix

package main

func inForeground(int) bool { return true }
