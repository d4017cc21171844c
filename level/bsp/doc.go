// Package bsp loads Quake 3 maps (IBSP version 46, which OpenArena and
// Unvanquished also use) as levels.
//
// [Parse] reads the bytes of a .bsp file. [Load] finds a map by name in a file
// system, such as the .pk3 or .dpk archives that [OpenPacks] lays over one
// another. A damaged or oversized file gives an error, never a panic.
//
// A level is static, so a map's moving parts are fixed: doors are left out, as
// if open; a lift rests at the bottom and throws bodies up like a jump pad; the
// rest stay where the map puts them. [level.Level.Warnings] names all of these.
package bsp
