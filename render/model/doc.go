// Package model reads models and poses them. It needs no GPU.
//
// [Parse] reads a YAML file of models that a designer composes from shaped,
// coloured, animated parts; docs/models.md gives the format. [ReadGLTF] reads
// one from a glTF file. A model faces +x, with +y on its left and +z up. It
// never changes, and any number of goroutines may use it.
//
// A [Pose] holds all that varies: the time, the walk cycle, and named channels
// such as a turret's aim. Package scene draws a model in a pose.
package model
