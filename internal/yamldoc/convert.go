package yamldoc

import "go.yaml.in/yaml/v4"

// converter turns the parser's tree into Nodes. It never copies what an alias
// names, but counts it, as callers will walk it once for each use.
type converter struct {
	report  *Report
	file    string
	anchors map[*yaml.Node]*subtree // nil while the anchored value is being converted
	aliased int
	refused bool
}

// subtree is a node with its size and height once aliases are expanded.
type subtree struct {
	node         *Node
	size, height int
}

func (c *converter) pos(n *yaml.Node) Pos { return Pos{File: c.file, Line: n.Line, Col: n.Column} }

func (c *converter) convert(n *yaml.Node, depth int) subtree {
	tree := subtree{node: &Node{Pos: c.pos(n)}, size: 1 + len(n.Value)/aliasedTextUnit}
	if c.refused {
		return tree
	}
	if n.Kind == yaml.AliasNode {
		return c.alias(n, depth, tree)
	}
	if n.Anchor != "" {
		c.anchors[n] = nil
	}
	if n.Style&yaml.TaggedStyle != 0 && !standardTags[n.ShortTag()] {
		c.report.Errorf(c.pos(n), "the YAML tag %s has no meaning here; put text that starts with ! in quotes", Quote(n.Tag))
	}
	children := make([]*Node, len(n.Content))
	for i, content := range n.Content {
		child := c.convert(content, depth+1)
		children[i] = child.node
		tree.size += child.size
		tree.height = max(tree.height, child.height+1)
	}
	tree.node.Bracketed = n.Style&yaml.FlowStyle != 0
	switch n.Kind {
	case yaml.SequenceNode:
		tree.node.Kind = List
		tree.node.Items = children
	case yaml.MappingNode:
		tree.node.Kind = Map
		tree.node.Pairs = c.pairs(children)
	default:
		tree.node.Text = n.Value
		tree.node.Quoted = n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle|yaml.LiteralStyle|yaml.FoldedStyle) != 0
		if !isNull(n) {
			tree.node.Kind = Scalar
		}
	}
	if depth > MaxDepth && !c.refused {
		c.refused = true
		c.report.tooDeep(c.pos(n))
	}
	if n.Anchor != "" {
		c.anchors[n] = &tree
	}
	return tree
}

var standardTags = map[string]bool{
	"!!str": true, "!!int": true, "!!float": true, "!!bool": true, "!!null": true,
	"!!seq": true, "!!map": true, "!!merge": true,
}

func (c *converter) alias(n *yaml.Node, depth int, placeholder subtree) subtree {
	target := c.anchors[n.Alias]
	switch {
	case target == nil:
		c.report.Errorf(c.pos(n), "the alias *%s is inside the value that it names", n.Value)
	case c.aliased+target.size > MaxAliased:
		c.report.Errorf(c.pos(n), "aliases expand to more than the limit of %d values", MaxAliased)
	case depth+target.height > MaxDepth:
		c.report.tooDeep(c.pos(n))
	default:
		c.aliased += target.size
		return *target
	}
	c.refused = true
	return placeholder
}

// pairs applies YAML's merge rule: a mapping's own keys win, then earlier
// sources. Merged entries stand where the merge key does.
func (c *converter) pairs(children []*Node) []Pair {
	if c.refused {
		return nil
	}
	var own []Pair
	taken := make(map[string]*Node, len(children)/2)
	for i := 0; i+1 < len(children); i += 2 {
		key := children[i]
		if key.Kind == Null && key.Text != "" {
			key = &Node{Kind: Scalar, Pos: key.Pos, Text: key.Text}
		}
		if key.Kind != Scalar {
			c.report.Errorf(key.Pos, "expected a name as the key, found %s", key.Describe())
			continue
		}
		if first := taken[key.Text]; first != nil {
			c.report.Errorf(key.Pos, "duplicate key %s; the first is on line %d", Quote(key.Text), first.Pos.Line)
			continue
		}
		taken[key.Text] = key
		own = append(own, Pair{key, children[i+1]})
	}
	pairs := make([]Pair, 0, len(own))
	for _, pair := range own {
		if pair.Key.Text != "<<" || pair.Key.Quoted {
			pairs = append(pairs, pair)
			continue
		}
		for _, merged := range c.mergeSources(pair.Value) {
			if taken[merged.Key.Text] == nil {
				taken[merged.Key.Text] = merged.Key
				pairs = append(pairs, merged)
			}
		}
	}
	return pairs
}

func (c *converter) mergeSources(value *Node) []Pair {
	sources := []*Node{value}
	if value.Kind == List {
		sources = value.Items
	}
	var pairs []Pair
	for _, source := range sources {
		if source.Kind != Map && source.Kind != Null {
			c.report.Errorf(source.Pos, "<< merges mappings, and this is %s", source.Describe())
		}
		pairs = append(pairs, source.Pairs...)
	}
	return pairs
}
