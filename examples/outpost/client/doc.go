// Package client is Outpost's game window. [Run] plays, and [Screenshot] draws
// one moment of a bot match with no display.
//
// Each frame goes one way through these packages, under internal:
//
//   - pilot turns keys, mouse and controller into the game's input.
//   - session updates the world from a local server, a remote one or a demo.
//   - show fills a scene and the sound mixer from that world.
//   - hud and menu draw over it, with the widgets of ui.
//
// Only window.go touches the GPU, so the rest is tested without one.
// docs/playing.md is the player's manual.
package client
