package bsp

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// parseEntities reads blocks of the form { "key" "value" ... }. Keys ignore
// case, and are kept in lower case.
func parseEntities(lump []byte) ([]level.Entity, error) {
	if len(lump) > maxEntityText {
		return nil, pastLimit("its entities take more than the limit of %d MiB", maxEntityText>>20)
	}
	lump, _, _ = bytes.Cut(lump, []byte{0})
	var entities []level.Entity
	for text := strings.TrimSpace(string(lump)); text != ""; text = strings.TrimSpace(text) {
		if len(entities) == maxEntities {
			return nil, pastLimit("it has more than the limit of %d entities", maxEntities)
		}
		properties, rest, err := cutBlock(text)
		if err != nil {
			return nil, fmt.Errorf("entity %d: %w", len(entities), err)
		}
		e := level.Entity{Class: properties["classname"], Name: properties["targetname"], Properties: properties}
		e.Position = vector(properties["origin"])
		e.Yaw = number(properties["angle"], vector(properties["angles"]).Y())
		entities, text = append(entities, e), rest
	}
	return entities, nil
}

func cutBlock(text string) (properties map[string]string, rest string, err error) {
	text, ok := strings.CutPrefix(text, "{")
	if !ok {
		return nil, "", fmt.Errorf("expected {, found %.20q", text)
	}
	properties = map[string]string{}
	for {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(text), "}"); ok {
			return properties, rest, nil
		}
		var pair [2]string
		for i := range pair {
			quoted, opened := strings.CutPrefix(strings.TrimSpace(text), `"`)
			if pair[i], text, ok = strings.Cut(quoted, `"`); !opened || !ok {
				return nil, "", fmt.Errorf("expected text in quotes, found %.20q", quoted)
			}
		}
		if len(pair[1]) > maxValueLength {
			return nil, "", pastLimit("its %.20q is longer than the limit of %d bytes", pair[0], maxValueLength)
		}
		properties[strings.ToLower(pair[0])] = pair[1]
	}
}

// number reads a value that a mapper typed, and that the games do not check.
func number(text string, fallback float32) float32 {
	if value, ok := parseNumber(text); ok {
		return value
	}
	return fallback
}

func parseNumber(text string) (float32, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	return float32(value), err == nil && math.Abs(value) <= level.MaxCoordinate
}

func vector(text string) (v mgl32.Vec3) {
	parts := strings.Fields(text)
	for i := range min(len(parts), len(v)) {
		v[i] = number(parts[i], 0)
	}
	return v
}
