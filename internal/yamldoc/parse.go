package yamldoc

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// ReadFile reads and parses the file at path, as [Report.Parse] does.
func (r *Report) ReadFile(path string) *Node {
	data, err := Read(path)
	if err != nil {
		r.Errorf(Pos{File: path}, "%v", err)
		return nil
	}
	return r.Parse(path, data)
}

// Read returns a file's bytes for [Report.Parse], reading no more than it takes
// to see that the file is too large. Its error leaves out the path.
func Read(path string) (data []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		data, err = io.ReadAll(io.LimitReader(file, MaxBytes+1))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return data, err
}

// Parse returns the document in data, which messages call name. An empty file
// gives a Null node. A file that is not YAML, or is past a limit, gives nil.
func (r *Report) Parse(name string, data []byte) *Node {
	start := Pos{File: name, Line: 1, Col: 1}
	if len(data) > MaxBytes {
		r.Errorf(start, "the file is larger than the limit of %d MiB", MaxBytes>>20)
		return nil
	}
	// Each of these stands for a value. Counting them spares the parser, which holds a bracket's whole content at once.
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > MaxValues {
		r.tooManyValues(start)
		return nil
	}
	if r.sources == nil {
		r.sources = map[string]*source{}
	}
	r.sources[name] = &source{data: data}

	documents, err := loadDocuments(data)
	if err != nil {
		r.syntaxError(name, err)
		return nil
	}
	if len(documents) == 0 {
		return &Node{Pos: start}
	}
	if countValues(documents[0]) > MaxValues {
		r.tooManyValues(start)
		return nil
	}
	c := converter{report: r, file: name, anchors: map[*yaml.Node]*subtree{}}
	if len(documents) > 1 {
		r.Errorf(c.pos(documents[1]), "a second YAML document starts here; a file holds one, so remove the --- line")
	}
	root := c.convert(documents[0], 0)
	if c.refused {
		return nil
	}
	return root.node
}

// loadDocuments returns the first two documents that are not empty.
func loadDocuments(data []byte) ([]*yaml.Node, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(data), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth))))
	if err != nil {
		return nil, err
	}
	var documents []*yaml.Node
	for len(documents) < 2 {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) == 1 && !isNull(document.Content[0]) {
			documents = append(documents, document.Content[0])
		}
	}
	return documents, nil
}

func countValues(n *yaml.Node) int {
	count := 1
	for _, child := range n.Content {
		count += countValues(child)
	}
	return count
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func (r *Report) syntaxError(name string, err error) {
	pos := Pos{File: name, Line: 1, Col: 1}
	loadErr, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		r.Errorf(pos, "invalid YAML: %v", err)
		return
	}
	src := r.sources[name]
	if loadErr.Stage == yaml.ReaderStage {
		pos.Line, pos.Col = src.position(loadErr.Mark.Index)
		r.Errorf(pos, "%s; save the file as plain text in UTF-8", loadErr.Message)
		return
	}
	if loadErr.Mark.Line > 0 {
		pos.Line = loadErr.Mark.Line
		pos.Col = max(loadErr.Mark.Column, 1)
	}
	line := src.line(pos.Line)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t\u00a0"))]
	gluedKey, hasGluedKey := src.findNear(":\u00a0", pos.Line)
	switch {
	case strings.Contains(loadErr.Message, "max depth"):
		r.tooDeep(pos)
	case strings.HasPrefix(line[len(indent):], "```"):
		r.Errorf(pos, "invalid YAML: this line is a Markdown code fence; delete it")
	case strings.Contains(indent, "\t"):
		r.Errorf(pos, "invalid YAML: this line is indented with a tab; use spaces")
	case strings.Contains(indent, "\u00a0"):
		r.Errorf(pos, "invalid YAML: this line is indented with non-breaking spaces; use plain ones")
	case hasGluedKey:
		pos.Line = gluedKey.Line
		pos.Col = gluedKey.Col + 1
		r.Errorf(pos, "invalid YAML: a non-breaking space follows this colon; use a plain one")
	case loadErr.ContextMsg != "" && loadErr.ContextMark.Line > 0:
		r.Errorf(pos, "invalid YAML: %s (%s that starts on line %d)", loadErr.Message, loadErr.ContextMsg, loadErr.ContextMark.Line)
	default:
		r.Errorf(pos, "invalid YAML: %s", loadErr.Message)
	}
}

func (r *Report) tooDeep(pos Pos) {
	r.Errorf(pos, "lists and mappings nest deeper than the limit of %d", MaxDepth)
}

func (r *Report) tooManyValues(pos Pos) {
	r.Errorf(pos, "the file has more than the limit of %d keys and values", MaxValues)
}
