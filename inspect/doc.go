// Package inspect lets a designer change a game while it runs, and look inside it.
// It works for any schema.
//
// A [Tuner] applies the values in a folder's YAML files whenever they are
// saved: see docs/tuning.md. An [Inspector] is a web page with a live map, every
// entity's fields and messages, and where the time and the bandwidth go: see
// docs/inspector.md.
//
// Both do their work on other goroutines, and touch a world only between ticks.
package inspect
