// Package scene gathers what one frame shows, and culls and sorts it for
// package render to draw. It needs no GPU.
//
// [NewStage] prepares a level once. Each frame, call [Scene.Begin], add objects,
// lights, beams, decals and particles, and hand the scene to a window. Nothing
// is kept from one frame to the next, so there is nothing to remove.
//
// Colours are red, green and blue from 0 to 1, as a screen shows them. Up is +z,
// and lengths are in any unit.
package scene
