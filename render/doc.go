// Package render opens a window with SDL2 and draws in it with OpenGL 3.3, or
// in a browser draws on the page with WebGL2. It knows no gameplay and
// assumes no unit of length.
//
// Each frame, [Window.Poll] gives the player's input, the game fills a scene
// and a canvas, and [Window.Draw] shows them. [Window.Capture] gives the
// picture instead. Outside a browser this package needs cgo; those that feed
// it do not:
//
//   - render/scene: the camera, the level, objects, lights, beams and decals.
//   - render/model: models from YAML or glTF, and their poses.
//   - render/particle: effects from YAML.
//   - render/canvas: text and flat shapes.
//   - render/input: keys, mouse and controller.
//
// docs/render.md is the manual.
package render
