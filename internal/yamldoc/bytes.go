package yamldoc

import (
	"encoding/hex"
	"fmt"
	"math"
)

// Bytes reads up to capacity bytes: a list of numbers, or text with two hexadecimal digits for each.
func (n *Node) Bytes(capacity int) ([]byte, error) {
	data, err := hex.DecodeString(n.Text)
	if n.Kind != List && (n.Kind != Scalar || err != nil) {
		return nil, fmt.Errorf(`expected bytes, as in "00ff7a" or [0, 255, 122], found %s`, n.Describe())
	}
	for _, item := range n.Items {
		number, err := item.Uint(math.MaxUint8)
		if err != nil {
			return nil, err
		}
		data = append(data, byte(number))
	}
	if len(data) > capacity {
		return nil, fmt.Errorf("there are %d bytes, and the capacity is %d", len(data), capacity)
	}
	return data, nil
}
