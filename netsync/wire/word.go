package wire

import (
	"math"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// FromBool returns a bool's word.
func FromBool(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// FromFloat returns a float's word.
func FromFloat(f float32) uint64 { return uint64(math.Float32bits(f)) }

// Float reverses [FromFloat].
func Float(word uint64) float32 { return math.Float32frombits(uint32(word)) }

// PutVec2 fills the first two words.
func PutVec2(words []uint64, v mgl32.Vec2) { words[1], words[0] = FromFloat(v[1]), FromFloat(v[0]) }

// Vec2 reverses [PutVec2].
func Vec2(words []uint64) mgl32.Vec2 { return mgl32.Vec2{Float(words[0]), Float(words[1])} }

// PutVec3 fills the first three words.
func PutVec3(words []uint64, v mgl32.Vec3) {
	words[2], words[1], words[0] = FromFloat(v[2]), FromFloat(v[1]), FromFloat(v[0])
}

// Vec3 reverses [PutVec3].
func Vec3(words []uint64) mgl32.Vec3 {
	return mgl32.Vec3{Float(words[0]), Float(words[1]), Float(words[2])}
}

// PutQuat fills the first four words.
func PutQuat(words []uint64, q mgl32.Quat) {
	words[3] = FromFloat(q.W)
	PutVec3(words, q.V)
}

// Quat reverses [PutQuat].
func Quat(words []uint64) mgl32.Quat { return mgl32.Quat{W: Float(words[3]), V: Vec3(words)} }

// PutText fills all the words: the text's length, then as much of it as fits.
func PutText[T string | []byte](words []uint64, text T) {
	clear(words)
	words[0] = uint64(len(text))
	for i := range min(len(text), 8*(len(words)-1)) {
		words[1+i/8] |= uint64(text[i]) << (i % 8 * 8)
	}
}

// Text reverses [PutText]. Text that did not fit ends between characters.
func Text(words []uint64) string { return string(appendText(make([]byte, 0, 32), words)) }

// appendText keeps Text small enough to inline, so that short text need not reach the heap.
func appendText(text []byte, words []uint64) []byte {
	for i := range TextLength(words, 8*(len(words)-1)) {
		text = append(text, textByte(words, i))
	}
	return text
}

func textByte(words []uint64, i int) byte { return byte(words[1+i/8] >> (i % 8 * 8)) }

// TextLength returns how many bytes of a text's words fit a capacity, without splitting a character.
func TextLength(words []uint64, capacity int) int {
	if words[0] <= uint64(capacity) {
		return int(words[0])
	}
	var last [utf8.UTFMax]byte
	for start := capacity - 1; start >= max(capacity-utf8.UTFMax+1, 0); start-- {
		copy(last[1:], last[:])
		last[0] = textByte(words, start)
		if utf8.RuneStart(last[0]) {
			if utf8.FullRune(last[:capacity-start]) {
				break
			}
			return start
		}
	}
	return capacity
}

// Length returns the length that a word holds, or capacity if that is less.
func Length(word uint64, capacity int) int { return int(min(word, uint64(capacity))) }
