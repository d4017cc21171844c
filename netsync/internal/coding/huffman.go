package coding

import (
	"maps"
	"slices"
)

// huffman returns the best code for the counts, with an escape for what they
// lack. Counts within the window cannot make a word longer than maxLength.
func huffman(counts map[symbol]int, p predictor, support uint64) *Code {
	escapes := counts[0] + 1
	words := []word{{}}
	for _, s := range slices.Sorted(maps.Keys(counts)) {
		if s != 0 {
			words = append(words, word{symbol: s})
		}
		if counts[s] == 1 { // what came once shows how much has not come yet
			escapes++
		}
	}

	type node struct{ weight, word, parent int }
	nodes := []node{{weight: escapes}}
	for i := 1; i < len(words); i++ {
		nodes = append(nodes, node{weight: counts[words[i].symbol], word: i})
	}
	slices.SortStableFunc(nodes, func(a, b node) int { return a.weight - b.weight })
	leaf := 0
	inner := len(words)
	lightest := func() *node {
		if leaf < len(words) && (inner == len(nodes) || nodes[leaf].weight <= nodes[inner].weight) {
			leaf++
			return &nodes[leaf-1]
		}
		inner++
		return &nodes[inner-1]
	}
	for range len(words) - 1 {
		a, b := lightest(), lightest()
		a.parent = len(nodes)
		b.parent = len(nodes)
		nodes = append(nodes, node{weight: a.weight + b.weight})
	}
	for _, n := range nodes[:len(words)] {
		length := uint8(1)
		for at := n.parent; at != 0 && nodes[at].parent != 0; at = nodes[at].parent {
			length++
		}
		words[n.word].length = length
	}
	return newCode(words, p, support)
}
