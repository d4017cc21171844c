package main

import (
	"regexp"
	"testing"
)

func TestFMA(t *testing.T) {
	if status, stdout, stderr := chitin("fma", "../../detmath"); status != 0 || stdout+stderr != "" {
		t.Errorf("with no findings: status %d, %s%s", status, stdout, stderr)
	}
	status, stdout, stderr := chitin("fma", "./internal/fma/testdata/game")
	finding := regexp.MustCompile(`(?m)^internal.fma.testdata.game.game\.go:\d+: math\.Sin differs between processors: use detmath\.Sin$`)
	if status != 1 || stdout != "" || !finding.MatchString(stderr) {
		t.Errorf("with findings: status %d, %s%s", status, stdout, stderr)
	}
}
