package ecs_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

type hooked struct{}

func (*hooked) OnCreate(plainContext) {}
func (*hooked) OnRemove(plainContext) {}

func TestAHookThatWasNotGeneratedIsRefused(t *testing.T) {
	link := func(c ecs.Component[hooked]) {
		c.Name = "Hooked"
		ecs.NewWorld(&ecs.Schema{Package: "test", Components: []ecs.ComponentDecl{c}, Sources: []ecs.Source{{Name: "schema.yaml"}}})
	}
	create, remove := ecs.Hook((*hooked).OnCreate), ecs.Hook((*hooked).OnRemove)
	wantPanic(t, "test.Hooked has a new method OnCreate; the generated code is out of date", func() { link(ecs.Component[hooked]{OnRemove: remove}) })
	wantPanic(t, "test.Hooked has a new method OnRemove", func() { link(ecs.Component[hooked]{OnCreate: create}) })
	equal(t, "the panic with both", panicOf(func() { link(ecs.Component[hooked]{OnCreate: create, OnRemove: remove}) }), nil)
}
