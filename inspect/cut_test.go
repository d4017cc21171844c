package inspect

import (
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// FuzzCut compares any two versions of a file. One that has the end marker, or is unchanged, always passes.
func FuzzCut(f *testing.F) {
	f.Add("a:\n  b: 12\n  c: [1, 2]\n", "a:\n  b: 1")
	f.Add("- a\n- {b: }\n", "- a\n")
	f.Add("include: [x]\nb: 1\n", "b: 1\n...\n")
	f.Fuzz(func(t *testing.T, before, now string) {
		var good goodVersions
		var report yamldoc.Report
		if tree := parse(before); tree != nil {
			good.add(version{tree, before})
		}
		good.reportCut(version{parse(now), now}, "f.yaml", &report)
		if err := report.Err(); err != nil && (now == before || strings.HasSuffix(now, "\n...\n")) {
			t.Error(err)
		}
	})
}
