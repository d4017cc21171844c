package yamldoc

import (
	"regexp"
	"strconv"
	"strings"
)

var plainPattern = regexp.MustCompile(`^[-+.]?\w[\w.+/-]*$`)

// Flow returns n as YAML on one line, which parses to the same tree however the
// original was laid out.
func (n *Node) Flow() string {
	var parts []string
	switch n.Kind {
	case Null:
		return "~"
	case List:
		for _, item := range n.Items {
			parts = append(parts, item.Flow())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Map:
		for _, pair := range n.Pairs {
			parts = append(parts, pair.Key.Flow()+": "+pair.Value.Flow())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if plainPattern.MatchString(n.Text) && !strings.EqualFold(n.Text, "null") {
		return n.Text
	}
	return strconv.Quote(n.Text)
}
