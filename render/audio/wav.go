package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE

	streamedSize = 0x7F000000
)

// DecodeWAV reads a mono or stereo WAV file of 8, 16, 24 or 32-bit PCM or 32 or
// 64-bit float samples, at 1,000 to 768,000 Hz, within [MaxWAVBytes] and
// [MaxLength]. A file that was cut short, or streamed without its sizes, gives
// the frames that it has; see [Sound.Truncated].
func DecodeWAV(data []byte) (*Sound, error) {
	if len(data) > MaxWAVBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxWAVBytes>>20)
	}
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, notWAV(data)
	}
	header, body, truncated := wavChunks(data)
	if len(header) < 16 {
		return nil, errors.New("the WAV file is damaged: it has no whole format chunk")
	}
	if body == nil {
		return nil, errors.New("the WAV file is damaged: it has no data chunk")
	}
	le := binary.LittleEndian
	encoding, channels, rate := le.Uint16(header), int(le.Uint16(header[2:])), int(le.Uint32(header[4:]))
	frameBytes, bits := int(le.Uint16(header[12:])), int(le.Uint16(header[14:]))
	if encoding == wavExtensible && len(header) >= 26 {
		encoding = le.Uint16(header[24:])
	}
	// Samples sit at the top of their container, which may be wider than they are.
	width := (bits + 7) / 8
	if channels > 0 && frameBytes == 4*channels && width == 3 {
		width = 4
	}
	decode, err := sampleDecoder(encoding, width)
	if err != nil {
		return nil, err
	}
	count := len(body) / width
	count -= count % max(channels, 1)
	if err := checkShape(count, channels, rate); err != nil {
		return nil, err
	}
	samples := make([]float32, count)
	for i := range samples {
		samples[i] = decode(body[i*width:])
	}
	sound := newRecording(samples, channels, rate)
	sound.truncated = truncated
	return sound, nil
}

func notWAV(data []byte) error {
	for _, other := range [][2]string{
		{"OggS", "an Ogg"}, {"ID3", "an MP3"}, {"\xff\xfb", "an MP3"}, {"fLaC", "a FLAC"},
		{"FORM", "an AIFF"}, {"RIFX", "a big-endian RIFX"}, {"RF64", "an RF64"},
	} {
		if bytes.HasPrefix(data, []byte(other[0])) {
			return fmt.Errorf("this is %s file; save it as WAV", other[1])
		}
	}
	return errors.New("this is not a WAV file")
}

// wavChunks returns the first format and data chunks, or nil for one that is
// absent, and whether the file ends before the data that it declares.
func wavChunks(file []byte) (header, body []byte, truncated bool) {
	// A recorder that never went back to fill in the sizes leaves a header that
	// counts nothing after the start of the data.
	declared := 8 + int64(binary.LittleEndian.Uint32(file[4:]))
	for rest := file[12:]; len(rest) >= 8 && (header == nil || body == nil); {
		id, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[8:]
		unfinished := declared <= int64(len(file)-len(rest)) || declared > int64(len(file))
		if id == "data" && body == nil {
			// A streaming writer declares a size near the largest, which is past any file that is read.
			truncated = size > int64(len(rest)) && size < streamedSize
		}
		if size > int64(len(rest)) || id == "data" && size == 0 && unfinished {
			size = int64(len(rest))
		}
		switch {
		case id == "fmt " && header == nil:
			header = rest[:size]
		case id == "data" && body == nil:
			body = rest[:size]
		}
		rest = rest[size:]
		if size%2 == 1 && !startsWithChunk(rest) {
			rest = rest[min(1, len(rest)):]
		}
	}
	return header, body, truncated
}

// startsWithChunk spots writers that leave out the padding after an odd chunk.
func startsWithChunk(data []byte) bool {
	return len(data) > 0 && data[0] > ' ' && data[0] <= '~'
}

func sampleDecoder(encoding uint16, width int) (func([]byte) float32, error) {
	le := binary.LittleEndian
	switch {
	case encoding == wavPCM && width == 1:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }, nil
	case encoding == wavPCM && width >= 2 && width <= 4:
		return func(b []byte) float32 {
			var sample uint32
			for _, part := range b[:width] {
				sample = sample>>8 | uint32(part)<<24
			}
			return float32(int32(sample)) / (1 << 31)
		}, nil
	case encoding == wavFloat && width == 4:
		return func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }, nil
	case encoding == wavFloat && width == 8:
		return func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }, nil
	case encoding == wavPCM || encoding == wavFloat:
		return nil, fmt.Errorf("the WAV file has %d-bit samples; save it as 8, 16, 24 or 32-bit PCM, or as float", 8*width)
	}
	return nil, fmt.Errorf("the WAV file is compressed (format %#04x); save it as PCM or float", encoding)
}
