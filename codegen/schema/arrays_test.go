package schema_test

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
)

func withField(field string) files {
	return game("enums: {Tile: [Air, Rock]}\nstructs: {Cell: {tile: Tile, hits: {type: uint8, default: 3}}}\ncomponents: {A: {state: {\nf: " + field + "}}}")
}

func TestMistakesInArraysAndBytes(t *testing.T) {
	for field, want := range map[string]string{
		"array":                                                                    `4:4: an array needs of and length`,
		"{type: array, of: int, capacity: 4}":                                      `4:11: an array needs of and length`,
		"{type: array, of: int, length: 0}":                                        `4:35: `,
		"{type: list, of: int, length: 4, capacity: 4}":                            `4:34: length does not apply to the type list`,
		"{type: array, of: string, length: 4}":                                     `4:22: a string in an array needs a capacity`,
		"{type: array, of: int, length: 2, default: [1, 2, 3]}":                    `4:47: the list has 3 items, and the array's length is 2`,
		"{type: array, of: Tile, length: 2, default: Rok}":                         `4:48: Tile has no value "Rok"; did you mean "Rock"?`,
		"{type: array, of: int, length: 2, max: 5, default: 6}":                    `4:55: 6 is out of range`,
		"{type: array, of: int, length: 2, min: 1}":                                `4:1: f would start at 0, but its min is 1`,
		"{type: array, of: int, length: 2, min: 1, default: [1]}":                  `4:55: f would start at 0, but its min is 1`,
		"{type: array, of: float, length: 2, replicate: all, interpolate: linear}": `4:69: only float, angle, vec2, vec3 and quat can be interpolated`,
		"{type: array, of: uint16, length: 262145}":                                `3:14: with its arrays and bytes, the component A is larger than the limit of 512 KiB`,
		"{type: array, of: entity, length: 4097}":                                  `3:14: the component A is larger than the limit of 4096 words`,
		"bytes": `4:4: bytes in a component need a capacity`,
		"{type: bytes, capacity: 2, default: abc}":       `4:40: expected bytes, as in "00ff7a" or [0, 255, 122], found "abc"`,
		"{type: bytes, capacity: 2, default: [1, 2, 3]}": `4:40: there are 3 bytes, and the capacity is 2`,
		"{type: bytes, capacity: 2, max: 3}":             `4:36: max does not apply to the type up to 2 bytes`,
	} {
		wantProblems(t, withField(field), want)
	}
	const half = "{state: {f: {type: array, of: uint8, length: 262152}}}"
	for text, want := range map[string]string{
		"input: {keys: {type: array, of: bool, length: 4}}":                                                                                            `1:22: input cannot hold arrays or bytes`,
		"commands: {C: [{name: f, type: array, of: uint8, length: 32769}]}":                                                                            `1:12: the command C is larger than the limit of 4096 words`,
		"components: {A: " + half + ", B: " + half + "}\nentities: {K: {components: [A, B]}}":                                                          `2:12: with its arrays and bytes, the kind K is larger than the limit of 512 KiB`,
		"resources: {A: " + half + ",\n  B: " + half + "}":                                                                                             `2:3: with B, the resources together are larger than the limit of 512 KiB`,
		"components: {A: {state: {f: {type: array, length: 524288, of: {type: array, length: 524288, of: {type: array, length: 524288, of: quat}}}}}}": `1:14: with its arrays`,
	} {
		wantProblems(t, game(text), want)
	}
}

func TestArraysArePackedAsGoHoldsThem(t *testing.T) {
	for field, want := range map[string][]uint64{
		"{type: array, of: uint8, length: 9, default: [1, 2]}":                                 {0x0201, 0},
		"{type: array, of: int16, length: 5, default: -2}":                                     {0xfffefffefffefffe, 0xfffe},
		"{type: array, of: bool, length: 3, default: [true, false, true]}":                     {0x010001},
		"{type: array, of: Tile, length: 2, default: Rock}":                                    {0x00010001},
		"{type: array, of: Cell, length: 3, default: [{tile: Rock, hits: 9}]}":                 {0x0003000000090001, 0x00030000},
		"{type: array, of: vec2, length: 2, default: [1, 0]}":                                  {0x3f800000, 0x3f800000},
		"{type: array, of: quat, length: 1}":                                                   {0x3f800000, 0},
		"{type: array, of: entity, length: 2}":                                                 {0, 0},
		"{type: array, of: {type: array, of: uint8, length: 3}, length: 2, default: [[1], 2]}": {0x020202000001},
		"{type: bytes, capacity: 9, default: ff0001}":                                          {3, 0x0100ff, 0},
		"{type: array, of: uint8, length: 524288}":                                             make([]uint64, 65536),
	} {
		linked := withField(field).mustLoad(t).Model()
		decoded, err := model.Decode(linked.Encode())
		if err != nil {
			t.Fatalf("%s: %v", field, err)
		}
		if got := decoded.Components[0].Defaults; !slices.Equal(got, want) {
			t.Errorf("%s has the words %.9x, and should have %.9x", field, got, want)
		}
	}
}

func TestASchemasOwnTypesNamedArrayAndBytesStay(t *testing.T) {
	s := game(`
enums: {array: [Row, Grid]}
types: {bytes: {type: list, of: uint8, capacity: 4}}
components: {A: {state: {shape: array, data: bytes}}}`).mustLoad(t)
	if fields := s.Components[0].Fields; fields[0].Type.Enum == nil || fields[1].Type.String() != "list of up to 4 uint8" {
		t.Errorf("the types are %v and %v", fields[0].Type, fields[1].Type)
	}
}
