//go:build cgo || js

package backend

import (
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/gl"
)

const (
	texelsInBone = 4
	bonesInRow   = 512 // which makes the widest texture that WebGL2 promises
)

// boneTexture holds a frame's bones. It has two dimensions, as WebGL2 has no buffer textures.
type boneTexture struct {
	texture gl.Texture
	rows    int
}

func newBoneTexture() boneTexture {
	gl.ActiveTexture(gl.TEXTURE0 + bonesUnit)
	t := boneTexture{texture: newTexture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE)}
	keepSharp()
	return t
}

func (t *boneTexture) upload(bones []draw.Bone) {
	bind(bonesUnit, t.texture)
	full := len(bones) / bonesInRow
	if full >= t.rows {
		t.rows = full + full/4 + 1
		gl.TexImage2D(gl.RGBA32F, texelsInBone*bonesInRow, int32(t.rows), nil)
	}
	if full > 0 {
		gl.TexSubImage2D(gl.RGBA32F, 0, texelsInBone*bonesInRow, int32(full), gl.Bytes(bones[:full*bonesInRow]))
	}
	if rest := bones[full*bonesInRow:]; len(rest) > 0 {
		gl.TexSubImage2D(gl.RGBA32F, int32(full), int32(texelsInBone*len(rest)), 1, gl.Bytes(rest))
	}
}
