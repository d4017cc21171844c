package host

import (
	"slices"
	"strings"
	"testing"
)

func FuzzRotation(f *testing.F) {
	f.Add(`station, "a, b.pk3:x" ,,c"d`)
	f.Fuzz(func(t *testing.T, line string) {
		specs := splitMaps(line)
		if slices.Contains(specs, "") {
			t.Fatalf("%q gives %q", line, specs)
		}
		if again := splitMaps(joinMaps(specs)); !slices.Equal(again, specs) && !strings.Contains(line, "\r") { // CSV drops some of those
			t.Errorf("%q reads back as %q", specs, again)
		}
	})
}
