// Package trace records which handlers ran.
package trace

var calls []string

// Call notes that a component's method ran.
func Call(component string) { calls = append(calls, component) }

// Take returns the calls since the last Take.
func Take() (taken []string) {
	taken, calls = calls, nil
	return taken
}
