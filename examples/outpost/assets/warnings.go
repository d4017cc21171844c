package assets

import (
	"fmt"
	"maps"
	"slices"
)

// Warnings returns a line for each part of the art that a game with these
// kinds never uses, as when a name is misspelt, and for each sound that is cut short.
func (a *Art) Warnings(kinds []string) (warnings []string) {
	for _, name := range slices.Sorted(maps.Keys(a.looks)) {
		if !slices.Contains(kinds, name) && !a.looks[name].isScenery() {
			warnings = append(warnings, fmt.Sprintf("%s: the game has no kind %q, and scenery uses only a model", looksFile, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.cues)) {
		if !slices.Contains(cueNames, name) {
			warnings = append(warnings, fmt.Sprintf("%s: the game has no cue %q", looksFile, name))
		}
	}
	for _, name := range a.Sounds.Names() {
		if a.Sounds.Sound(name).Truncated() {
			warnings = append(warnings, fmt.Sprintf("the WAV file of the sound %q is cut short", name))
		}
	}
	return warnings
}

// isScenery reports whether a look has a model and nothing else.
func (l *Look) isScenery() bool {
	bare := Look{Model: l.Model, Stride: defaultStride, recovery: float32(defaultRecovery.Seconds())}
	return l.Model != nil && *l == bare
}
