package inspect_test

import (
	"fmt"
	"testing"

	"github.com/chitin-ecs/chitin/internal/chromium"
)

// browser is the inspector's page.
type browser struct {
	*chromium.Page
	t *testing.T
}

func newBrowser(t *testing.T) *browser { return &browser{chromium.Start(t).NewPage(1280, 800), t} }

func (b *browser) sees(selector, want string) {
	b.t.Helper()
	b.Await(fmt.Sprintf("text(%q)", selector), want)
}

const shift = 8

// clickAt clicks at the pixel that an expression gives as [x, y].
func (b *browser) clickAt(expression string, modifiers int) {
	b.t.Helper()
	var x, y float64
	got := ""
	b.Until(func() bool {
		got = b.Eval(expression)
		_, err := fmt.Sscanf(got, "%g,%g", &x, &y)
		return err == nil && x > 0
	}, func() string { return expression + " is " + got })
	b.Click(x, y, modifiers)
}

// click clicks the first element that a selector finds with a text in it.
func (b *browser) click(selector, text string) {
	b.t.Helper()
	b.clickAt(fmt.Sprintf(`{
		const found = [...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q));
		found.scrollIntoView({block: 'nearest'});
		const box = found.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector, text), 0)
}

func (b *browser) press(key string) {
	b.t.Helper()
	b.Call(nil, "Input.dispatchKeyEvent", `{"type": "keyDown", "key": %q}`, key)
	b.Call(nil, "Input.dispatchKeyEvent", `{"type": "keyUp", "key": %q}`, key)
}

// fill types over what is in a box.
func (b *browser) fill(selector, text string) {
	b.t.Helper()
	b.click(selector, "")
	b.Eval(`document.activeElement.select()`)
	b.Call(nil, "Input.insertText", `{"text": %q}`, text)
}

func (b *browser) choose(selector, value string) {
	b.t.Helper()
	b.Await(fmt.Sprintf(`{ const menu = $(%q); menu.value = %q; return menu.selectedIndex >= 0 && menu.dispatchEvent(new Event('change')) }`, selector, value), "true")
}
