package webnet

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/chitin-ecs/chitin/internal/dom"
)

// PageAddress returns the web address of the server that the page plays on, or "" outside a browser.
func PageAddress() string {
	document := js.Global().Get("document")
	if document.IsUndefined() {
		return ""
	}
	if named := document.Call("querySelector", `meta[name="chitin-server"]`); named.Truthy() && named.Get("content").Truthy() {
		return named.Get("content").String()
	}
	return pageOrigin()
}

func pageOrigin() string {
	if location := js.Global().Get("location"); location.Truthy() {
		return location.Get("origin").String()
	}
	return ""
}

func fetchOffer(ctx context.Context, url string) ([]byte, error) {
	response, err := await(ctx, js.Global().Call("fetch", url, map[string]any{"method": "POST"}))
	if err != nil {
		return nil, err
	}
	body, err := await(ctx, response.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	return fromJS(js.Global().Get("Uint8Array").New(body).Call("subarray", 0, maxOfferBytes)), nil
}

// watchPage reports each time that the page is hidden or shown, and at once if it is hidden. A browser
// may cut the link of a page that it freezes, so that is reported by a beacon, which it still sends.
func watchPage(onChange func(hidden bool), frozenURL string, proof secret) (stop func()) {
	document := js.Global().Get("document")
	if document.IsUndefined() {
		return func() {}
	}
	if document.Get("hidden").Truthy() {
		onChange(true)
	}
	var listeners dom.Listeners
	listeners.On(document, "visibilitychange", func(js.Value) { onChange(document.Get("hidden").Truthy()) })
	listeners.On(document, "freeze", func(js.Value) { js.Global().Get("navigator").Call("sendBeacon", frozenURL, toJS(proof[:])) })
	return listeners.Close
}

// await returns what a promise comes to.
func await(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var handler js.Func
	handler = js.FuncOf(func(_ js.Value, args []js.Value) any {
		handler.Release()
		settled <- args[0].Index(0)
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", handler)
	select {
	case result := <-settled:
		if result.Get("status").String() == "rejected" {
			return js.Value{}, errors.New(js.Global().Call("String", result.Get("reason")).String())
		}
		return result.Get("value"), nil
	case <-ctx.Done():
		return js.Value{}, ctx.Err()
	}
}

// construct calls a constructor of the browser's, which may be absent or may throw.
func construct(class string, args ...any) (object js.Value, err error) {
	if js.Global().Get(class).IsUndefined() {
		return js.Value{}, errors.New("this browser has no " + class)
	}
	err = dom.Try(func() { object = js.Global().Get(class).New(args...) })
	return object, err
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func fromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
