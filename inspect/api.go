package inspect

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/inspect/internal/lens"
)

//go:embed page
var pageFiles embed.FS

// pageTypes stands in for package mime, which on Windows believes whatever
// programs have left in the registry. A browser refuses a file of the wrong type.
var pageTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

// newRoutes returns all that lies below the token.
func (in *Inspector) newRoutes() http.Handler {
	page, _ := fs.Sub(pageFiles, "page") // it fails only for a malformed name
	schema := in.monitor.world.Raw().Schema()
	docs := sync.OnceValue(func() map[string]string { return docsOf(schema) })

	mux := http.NewServeMux()
	files := http.FileServerFS(page)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if known := pageTypes[path.Ext(r.URL.Path)]; known != "" {
			w.Header().Set("Content-Type", known)
		}
		files.ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /pprof/{name}", serveProfile)
	mux.Handle("POST /scene", answer(func(ctx context.Context, _ struct{}) (s scene, err error) {
		docs := docs()
		err = in.betweenTicks(ctx, func(v *monitor) {
			v.lens.Docs = docs
			s = v.scene()
		})
		return s, err
	}))
	mux.Handle("POST /frame", answer(in.frame))
	mux.Handle("POST /pace", answer(in.setPace))
	mux.Handle("POST /edit", answer(in.edit))
	return mux
}

// answer turns a function into a handler that speaks JSON, and gives errors as plain text.
func answer[Question, Answer any](ask func(context.Context, Question) (Answer, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var question Question
		var reply Answer
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			err = fmt.Errorf("a request has at most %d bytes", maxRequestBytes)
		}
		if err == nil {
			err = json.Unmarshal(body, &question)
		}
		if err == nil {
			reply, err = ask(r.Context(), question)
		}
		switch {
		case errors.Is(err, errStalled) || errors.Is(err, errClosed):
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply) // the page has gone
		}
	})
}

func (in *Inspector) frame(ctx context.Context, q frameQuery) (f *frame, err error) {
	var ticked chan struct{}
	err = in.betweenTicks(ctx, func(v *monitor) {
		if q.After != nil && *q.After == v.world.Tick() {
			ticked = *in.ticked.Load()
		} else {
			f = v.frame(q, in.loop)
		}
	})
	if err != nil || f != nil {
		return f, err
	}
	select {
	case <-ticked:
	case <-time.After(tickTimeout):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	err = in.betweenTicks(ctx, func(v *monitor) { f = v.frame(q, in.loop) })
	return f, err
}

// pace changes what is set. A step also pauses.
type pace struct {
	Paused *bool
	Scale  *float64
	Step   bool
}

func (in *Inspector) setPace(ctx context.Context, p pace) (struct{}, error) {
	return struct{}{}, in.betweenTicks(ctx, func(v *monitor) {
		if p.Scale != nil {
			in.loop.SetSpeed(*p.Scale)
		}
		if p.Paused != nil {
			in.loop.SetPaused(*p.Paused)
		}
		if p.Step {
			in.loop.SetPaused(true)
			in.loop.Step()
		}
	})
}

// editRequest names the world, since the same handle means another entity in the next.
type editRequest struct {
	World                int
	Entity, Field, Value string
}

func (in *Inspector) edit(ctx context.Context, r editRequest) (none struct{}, refusal error) {
	e, _ := lens.ParseEntity(r.Entity)
	err := in.betweenTicks(ctx, func(v *monitor) {
		refusal = errors.New("the server has gone on to another world")
		if r.World == v.number {
			refusal = Edit{e, r.Field, r.Value}.apply(v.world, v.lens, in.config.OnEdit)
		}
	})
	return none, errors.Join(err, refusal)
}
