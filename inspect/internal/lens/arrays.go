package lens

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// An array, or bytes, may be far too long to show. So its text is cut short, and its items are listed a page at a time.

const (
	// pageItems is how many items a page has.
	pageItems = 16
	// mostArrayText is about the bytes from which an array's text is cut short.
	mostArrayText = 200
	ellipsis      = "…"
)

// Page says which items of an array or bytes a value's parts are.
type Page struct {
	First  int `json:"first"`
	Size   int `json:"size"`
	Length int `json:"length"`
}

func isPaged(t *model.Type) bool { return t.Base == model.TypeArray || t.Base == model.TypeBytes }

// isCutShort reports whether the text of a value leaves out some of an array or bytes.
func isCutShort(text string) bool { return cutPattern.MatchString(text) }

var cutPattern = regexp.MustCompile(fmt.Sprintf(`, %s\]|[0-9a-f]{%d}%[1]s`, ellipsis, mostArrayText))

// addPage lists items only of the arrays that are open.
func (v View) addPage(value *Value, t *model.Type, words []uint64) {
	items := t.Items()
	length := items.Len(words)
	first, open := v.Pages[value.Path]
	first = max(min(first, length-1), 0)
	value.Editor = "group"
	value.Page = &Page{first, pageItems, length}
	item := make([]uint64, items.Words)
	for i := first; open && i < min(first+pageItems, length); i++ {
		items.Get(words, i, item)
		value.Parts = append(value.Parts, v.value(strconv.Itoa(i), fmt.Sprint(value.Path, ".", i), &items.Type, item))
	}
}

func formatBytes(t *model.Type, words []uint64) string {
	length := wire.Length(words[0], t.Capacity)
	data := make([]byte, min(length, mostArrayText/2))
	wire.GetBytes(data, words[1:])
	if len(data) < length {
		return hex.EncodeToString(data) + ellipsis
	}
	return hex.EncodeToString(data)
}

// formatArray writes a long array of equal items as one of them, as a schema may.
func (l *Lens) formatArray(t *model.Type, words []uint64) string {
	items := t.Items()
	var texts []string
	size := 0
	for _, item := range items.All(words) {
		if size > mostArrayText {
			if isUniform(items, words) && !strings.HasPrefix(texts[0], "[") {
				return texts[0]
			}
			texts = append(texts, ellipsis)
			break
		}
		texts = append(texts, l.formatPart(&items.Type, item))
		size += len(texts[len(texts)-1]) + len(", ")
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func isUniform(items *model.Items, words []uint64) bool {
	first := make([]uint64, items.Words)
	items.Get(words, 0, first)
	for _, item := range items.All(words) {
		if !slices.Equal(item, first) {
			return false
		}
	}
	return true
}

// readArray reads a list of the first items, or else one value for every item.
func (l *Lens) readArray(t *model.Type, n *yamldoc.Node, words []uint64) error {
	items := t.Items()
	item := make([]uint64, items.Words)
	if !n.Is(yamldoc.List) {
		err := l.read(&items.Type, n, item)
		for i := range t.Capacity {
			items.Set(words, i, item)
		}
		return err
	}
	if len(n.Items) > t.Capacity {
		return fmt.Errorf("the list has %d items, and the array's length is %d", len(n.Items), t.Capacity)
	}
	copy(words, t.Initial())
	for i, node := range n.Items {
		if err := l.read(&items.Type, node, item); err != nil {
			return err
		}
		items.Set(words, i, item)
	}
	return nil
}

// checkArray is [Lens.check] for each item.
func (l *Lens) checkArray(t *model.Type, words, before []uint64) error {
	items := t.Items()
	var old []uint64
	if before != nil {
		old = make([]uint64, items.Words)
	}
	for i, item := range items.All(words) {
		if before != nil {
			items.Get(before, i, old)
		}
		if err := l.check(&items.Type, item, old); err != nil {
			return err
		}
	}
	return nil
}

// setItem is [Lens.set] for the item that the first step names.
func (l *Lens) setItem(t *model.Type, words []uint64, steps []string, text string) error {
	items := t.Items()
	i, err := strconv.Atoi(steps[0])
	if err != nil || i < 0 || i >= items.Len(words) {
		return errNoPart
	}
	item := make([]uint64, items.Words)
	items.Get(words, i, item)
	err = l.set(&items.Type, item, steps[1:], text)
	items.Set(words, i, item)
	return err
}
