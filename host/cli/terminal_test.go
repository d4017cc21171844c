package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/console"
)

func TestReadLines(t *testing.T) {
	var lines []string
	readLines(strings.NewReader("\ufeffone\r\n"+strings.Repeat("x", 100_000)+";quit\nlast"), func(line string) { lines = append(lines, line) })
	if len(lines) != 3 || len(lines[1]) <= console.MaxLineBytes || !slices.Equal([]string{lines[0], lines[2]}, []string{"one", "last"}) {
		t.Errorf("the lines are %.10q", lines)
	}
}
