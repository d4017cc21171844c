// Package journal records all that comes into a world from outside, so that the
// same program can run it again to the same hash: to check a result, or to find
// the tick on which a fault began.
//
// A journal holds the world as it started, with its seed and tuned values, and
// then each join, command, step of input and tuning, and the hash of each tick.
//
//   - Recording: [Create] or [Record], then [Recorder.AddEntry] for the game's own changes.
//   - Replaying: [ReadFile] or [Parse], [Journal.Note] to learn what world to make,
//     [Journal.Load], and then [Replay.Step].
//
// docs/journal.md says what a game must keep to, and gives the format.
package journal
