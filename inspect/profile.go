package inspect

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"time"
)

// serveProfile stands in for net/http/pprof, whose import alone would put the
// profiles on the program's default mux, with no token.
func serveProfile(w http.ResponseWriter, r *http.Request) {
	switch name := r.PathValue("name"); {
	case name == "profile":
		record(w, r, "cpu.pprof", pprof.StartCPUProfile, pprof.StopCPUProfile)
	case name == "trace":
		record(w, r, "trace.out", trace.Start, trace.Stop)
	case pprof.Lookup(name) == nil:
		http.Error(w, "There is no such profile.", http.StatusNotFound)
	default:
		debug, _ := strconv.Atoi(r.FormValue("debug")) // 0 if it is absent
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		if debug == 0 {
			offerFile(w, name+".pprof")
		}
		if r.FormValue("gc") == "1" {
			runtime.GC()
		}
		_ = pprof.Lookup(name).WriteTo(w, debug) // the reader has gone
	}
}

func offerFile(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name))
}

func record(w http.ResponseWriter, r *http.Request, name string, start func(io.Writer) error, stop func()) {
	seconds, err := strconv.ParseFloat(cmp.Or(r.FormValue("seconds"), "10"), 64)
	if err != nil || !(seconds > 0 && seconds <= maxProfileTime.Seconds()) {
		http.Error(w, fmt.Sprintf("seconds must be above 0, and at most %g.", maxProfileTime.Seconds()), http.StatusBadRequest)
		return
	}
	offerFile(w, name)
	if err := start(w); err != nil {
		w.Header().Del("Content-Disposition")
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	defer stop()
	select {
	case <-time.After(time.Duration(seconds * float64(time.Second))):
	case <-r.Context().Done():
	}
}
