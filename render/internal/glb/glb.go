// Package glb reads the data of a glTF file, in either form, and checks every
// reference and range in it. The first problem sticks, and makes the rest harmless.
package glb

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/look"
)

// Limits on a file with all that it refers to.
const (
	MaxBytes   = 64 << 20
	maxNumbers = 1 << 24 // read from accessors, counting each use
	maxCommas  = 1 << 19 // in its JSON, where an item of two bytes can become hundreds
)

// EmissiveStrength is the extension that lets a material glow brighter than one.
const EmissiveStrength = "KHR_materials_emissive_strength"

// Supports reports whether an extension is read.
func Supports(extension string) bool {
	return extension == EmissiveStrength || extension == "KHR_mesh_quantization"
}

// File is an open glTF file.
type File struct {
	gltf.Document
	Err error

	files          fs.FS
	folder         string
	chunk          []byte // the binary part of a .glb file
	bytes, numbers int    // read so far
}

// Failf records a problem, unless there is one already.
func (f *File) Failf(format string, args ...any) {
	if f.Err == nil {
		f.Err = fmt.Errorf(format, args...)
	}
}

// Item returns an element of one of the file's lists, or an empty one if there is none.
func Item[T any](f *File, list []*T, index int, what string) *T {
	if index < 0 || index >= len(list) || list[index] == nil {
		f.Failf("there is no %s %d", what, index)
		return new(T)
	}
	return list[index]
}

// Open reads a file. It always returns one, whose Err tells of failure.
func Open(files fs.FS, name string) *File {
	f := &File{files: files, folder: path.Dir(name)}
	text := f.read(name)
	if bytes.HasPrefix(text, []byte("glTF")) {
		text = f.split(text)
	}
	if bytes.Count(text, []byte(",")) > maxCommas {
		f.Failf("its JSON has more than the limit of %d values", maxCommas)
		return f
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &f.Document); err != nil {
		f.Failf("it is not glTF: %s", yamldoc.Printable(err.Error()))
	}
	if !strings.HasPrefix(f.Asset.Version, "2.") {
		f.Failf("its glTF version is %s, and only 2 can be read", yamldoc.Quote(f.Asset.Version))
	}
	for _, extension := range f.ExtensionsRequired {
		if !Supports(extension) {
			f.Failf("it needs the extension %s; export it without that", yamldoc.Quote(extension))
		}
	}
	return f
}

func (f *File) read(name string) []byte {
	data, err := look.ReadAtMost(f.files, name, MaxBytes-f.bytes)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		f.Failf("cannot read %s: %w", yamldoc.Quote(name), failure.Err)
	} else if err != nil {
		f.Failf("cannot read %s: %w", yamldoc.Quote(name), err)
	} else if f.bytes += len(data); f.bytes > MaxBytes {
		f.Failf("with its buffers and pictures it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	if f.Err != nil {
		return nil
	}
	return data
}

// split returns the JSON of a .glb file, and keeps its binary chunk.
func (f *File) split(data []byte) (text []byte) {
	const fileHeader, chunkHeader = 12, 8
	for data = data[min(fileHeader, len(data)):]; len(data) >= chunkHeader; {
		length, kind := uint64(binary.LittleEndian.Uint32(data)), string(data[4:chunkHeader])
		if data = data[chunkHeader:]; length > uint64(len(data)) {
			f.Failf("it is cut short")
			return nil
		}
		switch kind {
		case "JSON":
			text = data[:length]
		case "BIN\x00":
			f.chunk = data[:length]
		}
		data = data[length:]
	}
	return text
}

// Fetch returns the bytes in a URI, or those of the file that it names in or below the model's folder.
func (f *File) Fetch(uri string) []byte {
	if header, encoded, _ := strings.Cut(uri, ","); strings.HasPrefix(header, "data:") {
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			f.Failf("embedded data is damaged: %w", err)
		}
		return data
	}
	name, err := url.PathUnescape(uri)
	if name = path.Join(f.folder, strings.ReplaceAll(name, `\`, "/")); err != nil || strings.Contains(uri, ":") || !fs.ValidPath(name) {
		f.Failf("it refers to %s, which is not among its files", yamldoc.Quote(uri))
		return nil
	}
	return f.read(name)
}

// View returns a buffer view's bytes, and their stride or zero.
func (f *File) View(index int) (data []byte, stride int) {
	view := Item(f, f.BufferViews, index, "buffer view")
	buffer := Item(f, f.Buffers, view.Buffer, "buffer")
	if buffer.Data == nil && f.Err == nil {
		if buffer.Data = f.chunk; buffer.URI != "" {
			buffer.Data = f.Fetch(buffer.URI)
		}
	}
	if min(view.ByteOffset, view.ByteLength, view.ByteStride) < 0 || view.ByteStride > 255 || view.ByteLength > len(buffer.Data)-view.ByteOffset {
		f.Failf("buffer view %d does not fit its buffer", index)
		return nil, 0
	}
	return buffer.Data[view.ByteOffset:][:view.ByteLength], view.ByteStride
}

// Numbers returns an accessor's elements, one after another, and how many
// numbers each has, which must be among widths. All are finite.
func (f *File) Numbers(index int, widths ...int) (numbers []float32, width int) {
	a := Item(f, f.Accessors, index, "accessor")
	width, size := a.Type.Components(), a.ComponentType.ByteSize()
	switch {
	case !slices.Contains(widths, width):
		f.Failf("accessor %d has %d numbers in an element, not %d", index, width, widths[0])
	case a.Sparse != nil || a.BufferView == nil:
		f.Failf("accessor %d is sparse; export the model without sparse accessors", index)
	case a.Count < 1:
		f.Failf("accessor %d is empty", index)
	case a.Count > (maxNumbers-f.numbers)/width:
		f.Failf("it has more than the limit of %d numbers", maxNumbers)
	}
	if f.Err != nil {
		return nil, widths[0]
	}
	data, stride := f.View(*a.BufferView)
	if stride == 0 {
		stride = width * size
	}
	if a.ByteOffset < 0 || (a.Count-1)*stride+width*size > len(data)-a.ByteOffset {
		f.Failf("accessor %d does not fit its buffer view", index)
		return nil, width
	}
	numbers = make([]float32, a.Count*width)
	f.numbers += len(numbers)
	for i := range numbers {
		if numbers[i] = number(a, data[a.ByteOffset+i/width*stride+i%width*size:]); !(math.Abs(float64(numbers[i])) <= math.MaxFloat32) {
			f.Failf("accessor %d holds something that is not a number", index)
			return nil, width
		}
	}
	return numbers, width
}

func number(a *gltf.Accessor, data []byte) float32 {
	var value, full float32
	switch a.ComponentType {
	case gltf.ComponentByte:
		value, full = float32(int8(data[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		value, full = float32(data[0]), math.MaxUint8
	case gltf.ComponentShort:
		value, full = float32(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case gltf.ComponentUshort:
		value, full = float32(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case gltf.ComponentUint:
		return float32(binary.LittleEndian.Uint32(data))
	default:
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	}
	if a.Normalized {
		return max(value/full, -1)
	}
	return value
}
