// Package assets is Outpost's art: models, particle effects and sounds, all
// declared in YAML and built into the program. It needs no GPU.
//
// [Load] returns it. [Art.Look] gives all that belongs to one of the game's
// kinds, and [Art.Cue] what belongs to none. The constants name the pose
// channels that the models heed, the parts that a game locates, and the cues.
//
// docs/art.md describes the files.
package assets
