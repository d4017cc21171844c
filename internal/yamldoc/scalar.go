package yamldoc

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The methods here read a scalar without reporting, for callers that decide
// themselves how grave a wrong value is. They return zero with an error.

var (
	decimalPattern  = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)
	prefixedPattern = regexp.MustCompile(`^[-+]?0(x[\da-fA-F]+|o[0-7]+|b[01]+)$`)
	commaPattern    = regexp.MustCompile(`^[-+]?[\d.]+(,[\d.]+)+$`)
)

func (n *Node) scalarText() string {
	if !n.Is(Scalar) {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

// Bool reads true or false, or YAML 1.1's yes, no, on and off, in any case.
func (n *Node) Bool() (bool, error) {
	switch strings.ToLower(n.scalarText()) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("expected true or false, found %s", n.Describe())
}

// number reads a decimal (a leading zero does not make it octal), or a whole
// number that starts with 0x, 0o or 0b.
func (n *Node) number(what string) (*big.Rat, error) {
	const longest = 400
	text := n.scalarText()
	if len(text) <= longest && (decimalPattern.MatchString(text) || prefixedPattern.MatchString(text)) {
		if value, ok := new(big.Rat).SetString(text); ok {
			return value, nil
		}
	}
	if commaPattern.MatchString(text) {
		return nil, fmt.Errorf("expected %s, found %s; write numbers without commas, as in 1200 or 1.5", what, n.Describe())
	}
	return nil, fmt.Errorf("expected %s, found %s", what, n.Describe())
}

func (n *Node) whole(low, high *big.Int) (*big.Int, error) {
	value, err := n.number("a whole number")
	switch {
	case err != nil:
	case !value.IsInt():
		err = fmt.Errorf("expected a whole number, found %s", n.Describe())
	case value.Num().Cmp(low) < 0 || value.Num().Cmp(high) > 0:
		err = fmt.Errorf("%s is out of range: it must be from %d to %d", n.scalarText(), low, high)
	default:
		return value.Num(), nil
	}
	return new(big.Int), err
}

// Int reads a whole number from low to high.
func (n *Node) Int(low, high int64) (int64, error) {
	value, err := n.whole(big.NewInt(low), big.NewInt(high))
	return value.Int64(), err
}

// Uint reads a whole number from 0 to high.
func (n *Node) Uint(high uint64) (uint64, error) {
	value, err := n.whole(new(big.Int), new(big.Int).SetUint64(high))
	return value.Uint64(), err
}

// Float reads a finite number that a float32 can hold.
func (n *Node) Float() (float64, error) {
	exact, err := n.number("a number")
	if err != nil {
		return 0, err
	}
	value, _ := exact.Float64()
	if math.IsInf(float64(float32(value)), 0) {
		return 0, fmt.Errorf("%s is out of range: it is too large for a 32-bit float", n.scalarText())
	}
	return value, nil
}

// Duration reads a whole number of milliseconds written with a unit, such as
// 250ms, 1.5s or 1h30m. Only 0 needs no unit.
func (n *Node) Duration() (time.Duration, error) {
	text := n.scalarText()
	value, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		if _, err := strconv.ParseFloat(text, 64); err == nil && decimalPattern.MatchString(text) {
			return 0, fmt.Errorf("%s needs a unit, as in %[1]sms or %[1]ss", text)
		}
		return 0, fmt.Errorf("expected a duration such as 250ms, 1.5s or 45m, found %s", n.Describe())
	}
	if value%time.Millisecond != 0 {
		return 0, fmt.Errorf("%s is not a whole number of milliseconds", text)
	}
	return value, nil
}
