package wire

import "encoding/binary"

// PutNumber puts a number of a size at a byte of a packed array, where the words must be zero.
func PutNumber(words []uint64, at, size int, word uint64) {
	words[uint(at)/8] |= word & sizeMask(size) << (uint(at) % 8 * 8)
}

// Number reverses [PutNumber], but does not extend a sign.
func Number(words []uint64, at, size int) uint64 {
	return words[uint(at)/8] >> (uint(at) % 8 * 8) & sizeMask(size)
}

func sizeMask(size int) uint64 { return ^uint64(0) >> (uint(64-8*size) % 64) }

// PutBytes fills all the words with an array of bytes.
func PutBytes(words []uint64, items []byte) {
	whole := len(items) / 8
	for i := range words[:whole] {
		words[i] = binary.LittleEndian.Uint64(items[8*i:])
	}
	clear(words[whole:])
	for i := 8 * whole; i < len(items); i++ {
		PutNumber(words, i, 1, uint64(items[i]))
	}
}

// GetBytes reverses [PutBytes].
func GetBytes(items []byte, words []uint64) {
	whole := len(items) / 8
	for i, word := range words[:whole] {
		binary.LittleEndian.PutUint64(items[8*i:], word)
	}
	for i := 8 * whole; i < len(items); i++ {
		items[i] = byte(Number(words, i, 1))
	}
}

// PutData fills all the words of a bytes field: the data's length, then as much of it as fits.
func PutData(words []uint64, data []byte) {
	words[0] = uint64(len(data))
	PutBytes(words[1:], data[:min(len(data), 8*(len(words)-1))])
}

// PutUint16s fills all the words with an array of 16-bit numbers.
func PutUint16s[T ~uint16](words []uint64, items []T) {
	whole := len(items) / 4
	for i := range words[:whole] {
		four := (*[4]T)(items[4*i:])
		words[i] = uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48
	}
	clear(words[whole:])
	for i := 4 * whole; i < len(items); i++ {
		PutNumber(words, 2*i, 2, uint64(items[i]))
	}
}

// GetUint16s reverses [PutUint16s].
func GetUint16s[T ~uint16](items []T, words []uint64) {
	whole := len(items) / 4
	for i, word := range words[:whole] {
		*(*[4]T)(items[4*i:]) = [4]T{T(word), T(word >> 16), T(word >> 32), T(word >> 48)}
	}
	for i := 4 * whole; i < len(items); i++ {
		items[i] = T(Number(words, 2*i, 2))
	}
}
