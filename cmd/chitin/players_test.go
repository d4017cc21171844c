//go:build unix && cgo

package main

import "testing"

func TestTutorialOnStockComponents(t *testing.T) { follow(t, "players.md") }
