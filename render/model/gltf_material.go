package model

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/glb"
	"github.com/chitin-ecs/chitin/render/internal/texture"
)

type pictureKey struct {
	image  int
	opaque bool
}

// surface is as much of a glTF material as a model shows.
type surface struct {
	color       mgl32.Vec3 // linear
	finish      [4]uint8
	texture     *image.NRGBA
	coordinates string // the attribute that lays out the texture
	twoSided    bool
}

func (r *importer) readSurface(material *int) surface {
	if material == nil {
		return surface{color: draw.Linear(plain.color), finish: draw.Bytes(mgl32.Vec4{plain.gloss})}
	}
	m := glb.Item(r.File, r.Materials, *material, "material")
	pbr := m.PBRMetallicRoughness
	if pbr == nil {
		pbr = &gltf.PBRMetallicRoughness{}
	}
	r.checkMaterial(m, pbr)
	base := pbr.BaseColorFactorOrDefault()
	s := surface{color: mgl32.Vec3{float32(base[0]), float32(base[1]), float32(base[2])}, twoSided: m.DoubleSided}
	gloss, metal := 1-float32(pbr.RoughnessFactorOrDefault()), float32(pbr.MetallicFactorOrDefault())
	if pbr.MetallicRoughnessTexture != nil {
		gloss, metal = plain.gloss, 0.3*metal // the factors only scale a picture that is not read
	}
	var glow float32
	if most := slices.Max(m.EmissiveFactor[:]); most > 0 && m.EmissiveTexture == nil {
		extension := struct{ EmissiveStrength float32 }{1}
		if text, ok := m.Extensions[glb.EmissiveStrength].(json.RawMessage); ok {
			_ = json.Unmarshal(text, &extension) // a bad one counts as absent
		}
		glow = float32(most) * extension.EmissiveStrength
		s.color = draw.Mix(s.color, mgl32.Vec3{float32(m.EmissiveFactor[0] / most), float32(m.EmissiveFactor[1] / most), float32(m.EmissiveFactor[2] / most)}, min(glow, 1))
	}
	r.warnIf(glow > draw.MaxGlow, fmt.Sprint("emissive strength is capped at ", draw.MaxGlow))
	s.finish = draw.Bytes(mgl32.Vec4{gloss, metal, glow / draw.MaxGlow})
	if info := pbr.BaseColorTexture; info != nil {
		t := glb.Item(r.File, r.Textures, info.Index, "texture")
		r.checkTexture(t)
		if t.Source != nil {
			s.texture = r.readPicture(pictureKey{*t.Source, m.AlphaMode == gltf.AlphaOpaque})
			s.coordinates = fmt.Sprint("TEXCOORD_", info.TexCoord)
		}
	}
	return s
}

func (r *importer) readPicture(key pictureKey) *image.NRGBA {
	if r.pictures[key] != nil {
		return r.pictures[key]
	}
	var data []byte
	if stored := glb.Item(r.File, r.Images, key.image, "image"); stored.BufferView != nil {
		data, _ = r.View(*stored.BufferView)
	} else {
		data = r.Fetch(stored.URI)
	}
	picture, err := texture.Decode(data)
	if err != nil {
		r.Failf("image %d: %w", key.image, err)
		return nil
	}
	if r.pixels += len(picture.Pix) / 4; r.pixels > maxPixels {
		r.Failf("its pictures have more than the limit of %d pixels", maxPixels)
	}
	for i := 3; key.opaque && i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	r.pictures[key] = picture
	return picture
}
