//go:build cgo

package render

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/chitin-ecs/chitin/render/input"
)

// keyNames is in the order of USB's codes, which SDL's scancodes follow.
var keyNames = func() map[sdl.Scancode]string {
	names := map[sdl.Scancode]string{}
	for first, run := range map[sdl.Scancode]string{
		sdl.SCANCODE_A: `a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0
			enter escape backspace tab space minus equals leftbracket rightbracket backslash backslash
			semicolon apostrophe grave comma period slash capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
			printscreen scrolllock pause insert home pageup delete end pagedown right left down up
			numlock kpdivide kpmultiply kpminus kpplus kpenter kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp0 kpperiod`,
		sdl.SCANCODE_LCTRL: "ctrl shift alt super rctrl rshift ralt rsuper",
	} {
		for i, name := range strings.Fields(run) {
			names[first+sdl.Scancode(i)] = name
		}
	}
	return names
}()

// These are in the order of SDL's numbers.
var (
	triggerNames = []string{"padlefttrigger", "padrighttrigger"}
	padNames     = strings.Fields(`pada padb padx pady padback padguide padstart padleftstick padrightstick
		padleftshoulder padrightshoulder padup paddown padleft padright`)
)

func (w *Window) poll() input.Frame {
	f := &w.frame
	f.Events = f.Events[:0]
	f.Mouse = mgl32.Vec2{}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		w.handle(event)
	}
	f.Held = w.held
	return *f
}

func (w *Window) relativeMouse() bool { return sdl.GetRelativeMouseMode() }

func (w *Window) setRelativeMouse(on bool) {
	if on != w.relativeMouse() {
		sdl.SetRelativeMouseMode(on)
	}
}

func (w *Window) setTextInput(on bool) {
	if on {
		sdl.StartTextInput()
	} else {
		sdl.StopTextInput()
	}
}

func (w *Window) clipboard() string {
	text, _ := sdl.GetClipboardText() // empty on failure
	return text
}

func (w *Window) handle(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		w.emit(input.Event{Kind: input.Quit})
	case *sdl.WindowEvent:
		if w.measure(); e.Event == sdl.WINDOWEVENT_FOCUS_LOST {
			w.blur()
		}
	case *sdl.KeyboardEvent:
		if key := keyNames[e.Keysym.Scancode]; e.Repeat != 0 && key != "" {
			w.emit(input.Event{Kind: input.Repeat, Key: key})
		} else {
			w.set(key, e.State == sdl.PRESSED)
		}
	case *sdl.TextInputEvent:
		w.emit(input.Event{Kind: input.Text, Text: e.GetText()})
	case *sdl.MouseMotionEvent:
		w.frame.Mouse = w.frame.Mouse.Add(mgl32.Vec2{float32(e.XRel), float32(e.YRel)})
		w.frame.Pointer = mgl32.Vec2{float32(e.X), float32(e.Y)}.Mul(w.density)
	case *sdl.MouseButtonEvent:
		w.frame.Pointer = mgl32.Vec2{float32(e.X), float32(e.Y)}.Mul(w.density)
		w.set(nameOf(mouseNames, e.Button), e.State == sdl.PRESSED)
	case *sdl.MouseWheelEvent:
		w.turnWheel(int(e.Y))
	case *sdl.ControllerButtonEvent:
		w.set(nameOf(padNames, e.Button), e.State == sdl.PRESSED)
	case *sdl.ControllerAxisEvent:
		w.moveAxis(e.Axis, float32(e.Value)/32767)
	case *sdl.ControllerDeviceEvent:
		w.plug(e)
	}
}

func (c *controls) plug(e *sdl.ControllerDeviceEvent) {
	switch e.Type {
	case sdl.CONTROLLERDEVICEADDED:
		sdl.GameControllerOpen(int(e.Which))
	case sdl.CONTROLLERDEVICEREMOVED:
		if pad := sdl.GameControllerFromInstanceID(e.Which); pad != nil {
			pad.Close()
		}
		c.unplug()
	}
}

func (c *controls) moveAxis(axis uint8, value float32) {
	if int(axis) < len(c.sticks) {
		c.sticks[axis] = value
	} else {
		c.pullTrigger(nameOf(triggerNames, axis-sdl.CONTROLLER_AXIS_TRIGGERLEFT), value)
	}
}
