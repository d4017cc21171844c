package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

// Plain Go components.
type (
	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	frozen   struct{}
)

func spawn(t *testing.T, w *ecs.World, kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind, inits...)
	must(t, err)
	return e
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func wantPanic(t *testing.T, text string, misuse func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, text) {
			t.Errorf("got the panic %q, want one with %q", got, text)
		}
	}()
	misuse()
}

func step(w *ecs.World, ticks int) {
	for range ticks {
		w.Step()
	}
}

func panicOf(run func()) (value any) {
	defer func() {
		value = recover()
	}()
	run()
	return nil
}
