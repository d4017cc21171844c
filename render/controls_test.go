//go:build cgo

package render

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/chitin-ecs/chitin/render/input"
)

func TestNamesFollowSDL(t *testing.T) {
	for code, want := range map[sdl.Scancode]string{
		sdl.SCANCODE_W: "w", sdl.SCANCODE_0: "0", sdl.SCANCODE_SPACE: "space", sdl.SCANCODE_GRAVE: "grave", sdl.SCANCODE_F12: "f12",
		sdl.SCANCODE_UP: "up", sdl.SCANCODE_KP_PERIOD: "kpperiod", sdl.SCANCODE_LSHIFT: "shift", sdl.SCANCODE_RGUI: "rsuper",
	} {
		if keyNames[code] != want {
			t.Errorf("scancode %d is %q, want %q", code, keyNames[code], want)
		}
	}
	given := slices.Concat(slices.Collect(maps.Values(keyNames)), mouseNames[1:], padNames, triggerNames, []string{"wheelup", "wheeldown"})
	slices.Sort(given)
	if listed := slices.Sorted(slices.Values(input.Keys())); !slices.Equal(slices.Compact(given), listed) {
		t.Errorf("events give %v, and Keys lists %v", given, listed)
	}
}

func TestEvents(t *testing.T) {
	w, err := Open(Config{Offscreen: true, Width: 64, Height: 64})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	w.Poll()
	key := sdl.Keysym{Scancode: sdl.SCANCODE_W}
	trigger := func(value int16) sdl.Event {
		return &sdl.ControllerAxisEvent{Axis: sdl.CONTROLLER_AXIS_TRIGGERRIGHT, Value: value}
	}
	for _, e := range []sdl.Event{
		&sdl.KeyboardEvent{State: sdl.PRESSED, Keysym: key}, &sdl.KeyboardEvent{State: sdl.PRESSED, Repeat: 1, Keysym: key},
		&sdl.TextInputEvent{Text: [32]byte{0xc3, 0xa9}},
		&sdl.MouseMotionEvent{XRel: 3, YRel: -1}, &sdl.MouseMotionEvent{XRel: 4},
		&sdl.MouseButtonEvent{Button: sdl.BUTTON_RIGHT, State: sdl.PRESSED, X: 5, Y: 6}, &sdl.MouseButtonEvent{Button: 99, State: sdl.PRESSED, X: 5, Y: 6},
		&sdl.MouseWheelEvent{Y: -1},
		trigger(12000), trigger(8000), trigger(12000), // it wavers, and is pressed once
		&sdl.ControllerButtonEvent{Button: sdl.CONTROLLER_BUTTON_DPAD_RIGHT, State: sdl.PRESSED},
		&sdl.ControllerDeviceEvent{Type: sdl.CONTROLLERDEVICEREMOVED},
		&sdl.ControllerAxisEvent{Axis: sdl.CONTROLLER_AXIS_LEFTY, Value: -32768}, &sdl.ControllerAxisEvent{Axis: sdl.CONTROLLER_AXIS_RIGHTX, Value: 3000},
		&sdl.WindowEvent{Event: sdl.WINDOWEVENT_FOCUS_LOST}, &sdl.KeyboardEvent{State: sdl.RELEASED, Keysym: key},
		&sdl.QuitEvent{},
	} {
		w.handle(e)
	}
	press := func(key string) input.Event { return input.Event{Kind: input.Press, Key: key} }
	release := func(key string) input.Event { return input.Event{Kind: input.Release, Key: key} }
	want := []input.Event{
		press("w"), {Kind: input.Repeat, Key: "w"}, {Kind: input.Text, Text: "é"}, press("mouse2"), press("wheeldown"), release("wheeldown"),
		press("padrighttrigger"), press("padright"), release("padright"), release("padrighttrigger"),
		release("mouse2"), release("w"), {Kind: input.Blur}, {Kind: input.Quit},
	}
	if f := w.frame; !slices.Equal(f.Events, want) || f.Mouse != (mgl32.Vec2{7, -1}) || f.Pointer != (mgl32.Vec2{5, 6}).Mul(w.density) {
		t.Errorf("got %+v\nwant the events %+v", f, want)
	}
	w.handle(&sdl.KeyboardEvent{State: sdl.PRESSED, Keysym: key})
	if f := w.Poll(); len(f.Events) != 0 || !f.Down("w") || f.Down("mouse2") || f.Mouse.Len() != 0 || !f.LeftStick.ApproxEqual(mgl32.Vec2{0, 1}) || f.RightStick.Len() != 0 {
		t.Errorf("the next frame is %+v", f)
	}
}
