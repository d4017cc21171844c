// Package audio plays a game's sounds. It knows no gameplay and assumes no unit
// of length.
//
//   - Get sounds: [ReadBank] synthesises those that a designer declares in YAML,
//     [DecodeWAV] reads a recording, and [NewSound] takes samples.
//   - Play them: [Mixer.Play] and [Mixer.Loop] return a [Voice] to move and
//     stop, and [Mixer.SetListener] places the ears.
//   - A [Motor] starts, runs and stops with a door or an engine.
//   - Hear them: [Open] feeds a mixer to the sound card, or runs silent if there
//     is none. [Mixer.Mix] fills a buffer instead.
//
// Only the sound card needs cgo and SDL2. docs/audio.md gives the YAML format.
package audio
