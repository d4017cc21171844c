package ecs_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
)

type hooked struct{}

func (*hooked) OnCreate(plainContext) {}
func (*hooked) OnRemove(plainContext) {}

func TestAHookThatWasNotGeneratedIsRefused(t *testing.T) {
	link := func(c gensupport.Component[hooked]) {
		c.Name = "Hooked"
		ecs.NewWorld(gensupport.Package{Name: "test", Components: []gensupport.AnyComponent{c}, Sources: []gensupport.Source{{Name: "schema.yaml"}}}.Schema())
	}
	create, remove := gensupport.Hook((*hooked).OnCreate), gensupport.Hook((*hooked).OnRemove)
	wantPanic(t, "test.Hooked has a new method OnCreate; the generated code is out of date", func() { link(gensupport.Component[hooked]{OnRemove: remove}) })
	wantPanic(t, "test.Hooked has a new method OnRemove", func() { link(gensupport.Component[hooked]{OnCreate: create}) })
	equal(t, "the panic with both", panicOf(func() { link(gensupport.Component[hooked]{OnCreate: create, OnRemove: remove}) }), nil)
}
