//go:build !js

package yield

// Pacer divides one job into slices of time. The zero value is ready.
type Pacer struct{}

// Yield gives the thread to the browser, if the job has had it for a slice. In
// a browser it may block, so it is not for a function that JavaScript calls.
func (*Pacer) Yield() {}
