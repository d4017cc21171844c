package level

import (
	"reflect"
	"strings"
	"testing"
)

func TestRepeatEqualsWritingEachCopy(t *testing.T) {
	repeated := mustParse(t, `
boxes: [{min: [0, 0, 0], max: [1, 1, 1], repeat: [{count: 3, step: [2, 0, 0]}, {count: 2, step: [0, -5, 0]}]}]
ramps: [{min: [0, 0, 4], max: [1, 1, 5], rises: +x, repeat: &twice {count: 2, step: [0, 3, 0]}}]
stairs: [{min: [0, 0, 8], max: [1, 1, 9], rises: +x, steps: 1, repeat: *twice}]
lights: [{at: [1, 1, 1], radius: 2, repeat: *twice}]
entities: [{class: vine, at: [2, 2, 2], repeat: *twice}]`)
	written := mustParse(t, `
boxes:
  - {min: [0, 0, 0], max: [1, 1, 1]}
  - {min: [2, 0, 0], max: [3, 1, 1]}
  - {min: [4, 0, 0], max: [5, 1, 1]}
  - {min: [0, -5, 0], max: [1, -4, 1]}
  - {min: [2, -5, 0], max: [3, -4, 1]}
  - {min: [4, -5, 0], max: [5, -4, 1]}
ramps: [{min: [0, 0, 4], max: [1, 1, 5], rises: +x}, {min: [0, 3, 4], max: [1, 4, 5], rises: +x}]
stairs: [{min: [0, 0, 8], max: [1, 1, 9], rises: +x, steps: 1}, {min: [0, 3, 8], max: [1, 4, 9], rises: +x, steps: 1}]
lights: [{at: [1, 1, 1], radius: 2}, {at: [1, 4, 1], radius: 2}]
entities: [{class: vine, at: [2, 2, 2]}, {class: vine, at: [2, 5, 2]}]`)
	if !reflect.DeepEqual(repeated, written) {
		t.Error("the levels differ")
	}
}

func TestBadRepeatsAreRefused(t *testing.T) {
	const many = "{count: 16384, step: [1, 0, 0]}"
	for repeat, want := range map[string]string{
		"{count: 2}":                      `"step" is missing`,
		"{count: 0, step: [1, 0, 0]}":     "from 1 to 16384",
		"{count: 3, step: [1e9, 0, 0]}":   "the last copy is past the limit",
		"[" + many + ", " + many + "]":    "limit of 16384 copies",
		"[[{count: 2, step: [1, 0, 0]}]]": "expected",
	} {
		_, err := Parse("map.yaml", []byte("lights: [{at: [0, 0, 0], radius: 1, repeat: "+repeat+"}]"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", repeat, err, want)
		}
	}
}

func TestTrimIsDrawnAndStopsNothing(t *testing.T) {
	l := mustParse(t, "boxes: [{min: [0, 0, 0], max: [1, 1, 1], contents: trim}]")
	from, to := vec{-1, 0.5, 0.5}, vec{2, 0.5, 0.5}
	if len(l.Surfaces()) != 6 || l.Ray(from, to, ^Contents(0)).Blocked || !l.Sees(l.Cluster(from), l.Cluster(to)) {
		t.Errorf("it has %d surfaces, and a ray gives %+v", len(l.Surfaces()), l.Ray(from, to, ^Contents(0)))
	}
}
