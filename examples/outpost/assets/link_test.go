package assets

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

// linked returns the built-in models, effects and sounds with another table of looks.
func linked(text string) (*Art, error) {
	other := *art()
	return &other, other.link([]byte(text))
}

func TestMistakesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"kinds: {A: {model: Drech}}":                       `looks.yaml:1:20: no file in models/ has the model "Drech"`,
		"kinds: {A: &a {die: {sound: x}}, B: *a}":          `looks.yaml:1:29: no file in sounds/ has the sound "x"`,
		"cues:\n  zap: {effect: zapp}":                     `looks.yaml:2:17: no file in effects/ has the effect "zapp"`,
		"kinds: {A: {modle: Dretch}}":                      "looks.yaml:1:13: field modle is not a key of a kind",
		"kinds: {A: {die: zap}}":                           "found the text `zap`, and expected {effect: NAME, sound: NAME}",
		"kinds: {A: {recover: 3}}":                         "found `3`, and expected a time such as 250ms",
		"kinds:\n\tA: {}":                                  "use plain spaces",
		"":                                                 "no documents",
		"kinds: {A: {}, A: {}}":                            "already defined",
		"kinds: {A: {stride: .nan}}":                       `the stride of "A" must be from 0 to 10000`,
		"kinds: {A: {recover: -1s}}":                       "seconds to recover",
		"kinds: {A: {light: {color: [255, 0, 0]}}}":        "light's color",
		"kinds: {}\n" + strings.Repeat("#", maxLooksBytes): "limit of 256 KiB",
	} {
		if _, err := linked(text); err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), looksFile) != 1 {
			t.Errorf("%.60q: got %v, want only %q", text, err, want)
		}
	}
}

func TestHowTheTableIsSavedDoesNotMatter(t *testing.T) {
	text := string(must(builtIn.ReadFile(looksFile)))
	for _, saved := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n  ", "\n\n     ")} {
		if got, err := linked(saved); err != nil || !reflect.DeepEqual(got, art()) {
			t.Errorf("%.90q gives other art: %v", saved, err)
		}
	}
}

func TestReadTakesADesignersFolder(t *testing.T) {
	folder := fstest.MapFS{
		"models/a.yaml":  {Data: []byte("models: {Cube: {box: 2}}")},
		"effects/a.yaml": {Data: []byte("effects: {dot: {particles: {size: 1}}}")},
		"sounds/a.yaml":  {Data: []byte("sounds: {hiss: {length: 9ms, layers: [{wave: noise}]}}")},
		looksFile:        {Data: []byte("kinds: {Egg: {model: Cube, die: {effect: dot, sound: hiss}}}")},
	}
	own := must(Read(folder))
	if egg := own.Look("Egg"); egg.Model.Name() != "Cube" || !whole(egg.Die) || *own.Look("Hive") != (Look{}) {
		t.Errorf("the egg is %+v, and the hive %+v", egg, own.Look("Hive"))
	}
	for _, name := range append(must(fs.Glob(folder, "*/a.yaml")), looksFile) {
		file := folder[name]
		delete(folder, name)
		if _, err := Read(folder); err == nil || !strings.Contains(err.Error(), name[:5]) {
			t.Errorf("without %s: %v", name, err)
		}
		folder[name] = file
	}
}

func TestAttackRisesAndRecovers(t *testing.T) {
	look := must(linked("kinds: {A: {recover: 2s}}")).Look("A")
	for seconds, want := range map[float32]float32{-1: 0, 0: 0, 0.15: 0.5, 0.3: 1, 1.15: 0.5, 2: 0, 1000: 0} {
		if got := look.Attack(seconds); got < want-0.001 || got > want+0.001 || new(Look).Attack(seconds) != 0 {
			t.Errorf("at %v s: got %v, want %v", seconds, got, want)
		}
	}
}

func FuzzLooks(f *testing.F) {
	f.Add("kinds: {A: &a {model: Egg, stride: 9, recover: 1s, light: {color: [1, 0, 0], radius: 3}}, B: {<<: *a, fire: {effect: zap}}}\ncues: {c: {sound: zap}}")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := linked(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), looksFile) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for kind, look := range got.looks {
			if attack := look.Attack(0.1); !(look.Stride > 0 && attack >= 0 && attack <= 1) {
				t.Errorf("%s has a stride of %v and an attack of %v", kind, look.Stride, attack)
			}
		}
	})
}
