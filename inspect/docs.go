package inspect

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/sources"
)

// docsOf returns the doc texts of a schema's components and fields, if its generated code carries them.
func docsOf(root *ecs.Schema) map[string]string {
	docs := map[string]string{}
	built, err := sources.Of(root)
	if err != nil {
		return docs
	}
	resolved, err := built.Load()
	if err != nil {
		return docs
	}
	for _, c := range resolved.Components {
		docs[c.Qualified()] = c.Doc
		for _, field := range c.Fields {
			docs[c.Qualified()+"."+field.Name] = field.Doc
		}
	}
	return docs
}
