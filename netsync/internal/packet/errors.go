package packet

import (
	"fmt"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Violation says how the other end broke the protocol or a limit.
type Violation string

func (v Violation) Error() string { return string(v) }

// Violationf formats a [Violation].
func Violationf(format string, args ...any) error { return Violation(fmt.Sprintf(format, args...)) }

// Stall says why a connection no longer works, though nobody broke the protocol.
type Stall string

func (s Stall) Error() string { return string(s) }

// Malformed returns a [Violation] unless a reader has read all of its bits, and no more.
func Malformed(r *bitio.Reader, what string) error {
	if r.Failed() || r.Left() > 0 {
		return Violationf("it sent a malformed %s", what)
	}
	return nil
}

// Mismatch is an error that says how the two ends' versions differ.
type Mismatch = layout.Mismatch
