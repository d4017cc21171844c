//go:build unix && cgo

package main

import "testing"

func TestTutorialOnPlayers(t *testing.T) { follow(t, "players.md") }
