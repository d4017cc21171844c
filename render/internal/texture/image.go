package texture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	imagedraw "image/draw"
	"image/jpeg"
	"image/png"
	"io"
)

// MaxSide bounds a picture's width and height.
const MaxSide = 4096

// Decode reads a PNG, JPEG or TGA picture.
func Decode(data []byte) (*image.NRGBA, error) {
	measure, decode := png.DecodeConfig, png.Decode
	if bytes.HasPrefix(data, []byte("\xff\xd8")) {
		measure, decode = jpeg.DecodeConfig, jpeg.Decode
	} else if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return decodeTGA(data)
	}
	config, err := measure(bytes.NewReader(data))
	if err == nil {
		err = checkSize(config.Width, config.Height)
	}
	if err != nil {
		return nil, err
	}
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	switch picture := decoded.(type) {
	case *image.NRGBA:
		return picture, nil
	case *image.YCbCr, *image.Gray:
		// These are opaque, so the quicker conversion gives the same bytes.
		opaque := image.NewRGBA(decoded.Bounds())
		imagedraw.Draw(opaque, opaque.Rect, decoded, image.Point{}, imagedraw.Src)
		return (*image.NRGBA)(opaque), nil
	}
	picture := image.NewNRGBA(decoded.Bounds())
	imagedraw.Draw(picture, picture.Rect, decoded, image.Point{}, imagedraw.Src)
	return picture, nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("the picture is %d by %d pixels; each side may have from 1 to %d", width, height, MaxSide)
	}
	return nil
}

// Bits of a TGA header.
const (
	tgaHeader  = 18
	tgaColor   = 2
	tgaGrey    = 3
	tgaRuns    = 8
	tgaFromTop = 0x20
	longestRun = 128
)

func decodeTGA(data []byte) (*image.NRGBA, error) {
	unknown := errors.New("the picture is not a PNG, a JPEG, or a TGA in grey or true colour")
	if len(data) < tgaHeader || data[1] != 0 {
		return nil, unknown
	}
	kind, packed, depth, fromTop := data[2]&^tgaRuns, data[2]&tgaRuns != 0, int(data[16]), data[17]&tgaFromTop != 0
	if !(kind == tgaColor && (depth == 24 || depth == 32) || kind == tgaGrey && depth == 8) {
		return nil, unknown
	}
	width, height, size := int(binary.LittleEndian.Uint16(data[12:])), int(binary.LittleEndian.Uint16(data[14:])), depth/8
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	if data = data[min(tgaHeader+int(data[0]), len(data)):]; len(data)*longestRun < width*height {
		return nil, io.ErrUnexpectedEOF
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	left, repeats := 0, false
	for i := range width * height {
		if packed && left == 0 && len(data) > 0 {
			left, repeats, data = int(data[0]&0x7f)+1, data[0]&0x80 != 0, data[1:]
		}
		if len(data) < size {
			return nil, io.ErrUnexpectedEOF
		}
		texel := [4]uint8{data[0], data[0], data[0], 255}
		if size >= 3 {
			texel[0], texel[1] = data[2], data[1]
		}
		if size == 4 {
			texel[3] = data[3]
		}
		y := i / width
		if !fromTop {
			y = height - 1 - y
		}
		copy(picture.Pix[picture.PixOffset(i%width, y):], texel[:])
		if left--; !repeats || left == 0 {
			data = data[size:]
		}
	}
	return picture, nil
}
