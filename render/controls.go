//go:build cgo

package render

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/chitin-ecs/chitin/render/input"
)

// Shares of a stick's or trigger's travel.
const (
	deadZone       = 0.18
	triggerPress   = 0.3
	triggerRelease = 0.2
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
	mouseNames   = []string{"", "mouse1", "mouse3", "mouse2", "mouse4", "mouse5"}
	triggerNames = []string{"padlefttrigger", "padrighttrigger"}
	padNames     = strings.Fields(`pada padb padx pady padback padguide padstart padleftstick padrightstick
		padleftshoulder padrightshoulder padup paddown padleft padright`)
)

func nameOf(names []string, number uint8) string {
	if int(number) < len(names) {
		return names[number]
	}
	return ""
}

// controls turns SDL's events into frames of input.
type controls struct {
	frame  input.Frame
	held   []string
	sticks [4]float32
	typing bool
}

// Poll returns what the player did since the last call. Its slices are valid until the next.
func (w *Window) Poll() input.Frame {
	f := &w.frame
	f.Events, f.Mouse = f.Events[:0], mgl32.Vec2{}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		w.handle(event)
	}
	f.LeftStick, f.RightStick = stick(w.sticks[0], w.sticks[1]), stick(w.sticks[2], w.sticks[3])
	f.Held = w.held
	return *f
}

// SetRelativeMouse hides and holds the pointer, so that the mouse moves without
// bounds, or undoes that. It may be called each frame.
func (w *Window) SetRelativeMouse(on bool) {
	if on != sdl.GetRelativeMouseMode() {
		sdl.SetRelativeMouseMode(on)
	}
}

// SetTextInput says whether typing gives [input.Text] events, which it does not
// at first. Keys are reported either way. It may be called each frame.
func (w *Window) SetTextInput(on bool) {
	if on && !w.typing {
		sdl.StartTextInput()
	} else if !on && w.typing {
		sdl.StopTextInput()
	}
	w.typing = on
}

// Clipboard returns the text that the player has copied, if any.
func (w *Window) Clipboard() string {
	text, _ := sdl.GetClipboardText() // empty on failure
	return text
}

func stick(x, y float32) mgl32.Vec2 {
	v := mgl32.Vec2{x, -y}
	if length := v.Len(); length > deadZone {
		return v.Mul(min((length-deadZone)/(1-deadZone), 1) / length)
	}
	return mgl32.Vec2{}
}

func (w *Window) handle(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		w.emit(input.Event{Kind: input.Quit})
	case *sdl.WindowEvent:
		if w.measure(); e.Event == sdl.WINDOWEVENT_FOCUS_LOST {
			w.releaseAll("")
			w.emit(input.Event{Kind: input.Blur})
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
		key := "wheelup"
		if e.Y < 0 {
			key = "wheeldown"
		}
		for range max(e.Y, -e.Y) {
			w.set(key, true)
			w.set(key, false)
		}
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
		c.sticks = [4]float32{}
		c.releaseAll("pad")
	}
}

func (c *controls) moveAxis(axis uint8, value float32) {
	if int(axis) < len(c.sticks) {
		c.sticks[axis] = value
	} else if value > triggerPress || value < triggerRelease {
		c.set(nameOf(triggerNames, axis-sdl.CONTROLLER_AXIS_TRIGGERLEFT), value > triggerPress)
	}
}

func (c *controls) emit(e input.Event) { c.frame.Events = append(c.frame.Events, e) }

// set reports a key only when it changes, so presses and releases alternate.
func (c *controls) set(key string, down bool) {
	switch i := slices.Index(c.held, key); {
	case key != "" && down && i < 0:
		c.held = append(c.held, key)
		c.emit(input.Event{Kind: input.Press, Key: key})
	case !down && i >= 0:
		c.held = slices.Delete(c.held, i, i+1)
		c.emit(input.Event{Kind: input.Release, Key: key})
	}
}

func (c *controls) releaseAll(prefix string) {
	for i := len(c.held) - 1; i >= 0; i-- {
		if strings.HasPrefix(c.held[i], prefix) {
			c.set(c.held[i], false)
		}
	}
}
