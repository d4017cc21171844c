// Package bsp loads Quake 3 maps (IBSP version 46, which OpenArena and
// Unvanquished also use) as levels.
//
// [Parse] reads the bytes of a .bsp file. [Load] finds a map by name in a file
// system, such as the .pk3 or .dpk archives that [OpenPacks] lays over one
// another. A damaged or oversized file gives an error, never a panic.
//
// Doors, buttons, lifts, trains and the like become [level.Mover] values.
// [level.Level.Warnings] names what a map has and its level lacks.
package bsp
