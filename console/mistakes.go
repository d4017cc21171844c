package console

import (
	"fmt"
	"slices"
	"strings"
)

// notHereError is about a name that another program or version may well accept.
// In the saved config it is skipped, and is no mistake.
type notHereError struct{ error }

// unknownError looks for a name that may have been meant, but only if it is shown.
type unknownError struct {
	what, name string
	known      func() []string
}

func unknown(what, name string, known []string) error {
	return unknownError{what, name, func() []string { return known }}
}

func (e unknownError) Error() string {
	message := fmt.Sprintf("unknown %s %s", e.what, brief(e.name))
	typed, known := strings.ToLower(e.name), e.known()
	if i := slices.IndexFunc(known, func(other string) bool { return oneSlipApart(typed, other) }); i >= 0 {
		message += fmt.Sprintf("; did you mean %s?", Quote(known[i]))
	}
	return message
}

// oneSlipApart reports whether one letter added, dropped, changed or swapped
// with its neighbour turns typed into name.
func oneSlipApart(typed, name string) bool {
	if len(typed) < 3 {
		return false
	}
	for typed != "" && name != "" && typed[0] == name[0] {
		typed, name = typed[1:], name[1:]
	}
	for typed != "" && name != "" && typed[len(typed)-1] == name[len(name)-1] {
		typed, name = typed[:len(typed)-1], name[:len(name)-1]
	}
	swapped := len(typed) == 2 && len(name) == 2 && typed[0] == name[1] && typed[1] == name[0]
	return swapped || len(typed) <= 1 && len(name) <= 1
}

// brief quotes a user's text for a message, shortened if it is long.
func brief(text string) string {
	const longest = 80
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	if quoted := Quote(text); quoted != text {
		return quoted
	}
	return `"` + text + `"`
}
