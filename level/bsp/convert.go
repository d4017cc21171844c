package bsp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// converter follows and checks a file's references to make a level's source.
type converter struct {
	*file
	source   level.Source
	world    geometry
	elements int
	warnings warnings
}

func convert(f *file) (level.Source, error) {
	if len(f.textures) > maxTextures {
		return level.Source{}, pastLimit("it has more than the limit of %d textures", maxTextures)
	}
	c := converter{file: f, warnings: warnings{}}
	for _, t := range f.textures {
		c.source.Materials = append(c.source.Materials, t.material())
	}
	for _, step := range []func() error{c.addLightmaps, c.addVisibility, c.addWorld, c.addEntities} {
		if err := step(); err != nil {
			return level.Source{}, err
		}
	}
	c.source.Brushes = c.world.brushes
	c.source.Surfaces = c.world.surfaces
	c.source.Warnings = c.warnings.lines()
	return c.source, nil
}

// spend counts elements against the limit before they are made.
func (c *converter) spend(elements int) error {
	if c.elements += elements; c.elements > maxElements {
		return pastLimit("it has more than the limit of %d brush sides, vertices, indices and targets", maxElements)
	}
	return nil
}

func (c *converter) addLightmaps() error {
	const size = lightmapSide * lightmapSide * 3
	if len(c.lightmaps)%size != 0 {
		return fmt.Errorf("its lightmaps take %d bytes, which is no multiple of %d", len(c.lightmaps), size)
	}
	for rgb := range slices.Chunk(c.lightmaps, size) {
		lightmap := image.NewRGBA(image.Rect(0, 0, lightmapSide, lightmapSide))
		for i := range size / 3 {
			copy(lightmap.Pix[4*i:], rgb[3*i:3*i+3])
			lightmap.Pix[4*i+3] = 255
		}
		c.source.Lightmaps = append(c.source.Lightmaps, lightmap)
	}
	return nil
}

// addVisibility leaves a map compiled without it for package level to work out.
func (c *converter) addVisibility() error {
	if len(c.vis) == 0 || bytes.HasPrefix(c.vis, []byte{0, 0, 0, 0}) { // no lump, or no clusters
		return nil
	}
	var size struct{ Clusters, RowBytes int32 }
	n, err := binary.Decode(c.vis, binary.LittleEndian, &size)
	v := &level.Visibility{Clusters: int(size.Clusters)}
	rows, used := c.vis[n:], (v.Clusters+7)/8
	if err != nil || v.Clusters < 1 || int(size.RowBytes) < used || int64(size.Clusters)*int64(size.RowBytes) > int64(len(rows)) {
		return fmt.Errorf("%d bytes of visibility do not hold %d rows of %d", len(c.vis), size.Clusters, size.RowBytes)
	}
	for i := range v.Clusters {
		v.Sets = append(v.Sets, rows[i*int(size.RowBytes):][:used]...)
	}
	for i, n := range c.nodes {
		plane, planeErr := element(c.planes, n.Plane, "plane")
		front, frontErr := c.child(n.Children[0])
		back, backErr := c.child(n.Children[1])
		if err := errors.Join(planeErr, frontErr, backErr); err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
		v.Splits = append(v.Splits, level.Split{Plane: plane, Front: front, Back: back})
	}
	c.source.Visibility = v
	return nil
}

func (c *converter) child(reference int32) (int32, error) {
	if reference >= 0 {
		return reference, nil
	}
	l, err := element(c.leaves, -1-reference, "leaf")
	return level.Leaf(max(level.Cluster(l.Cluster), level.NoCluster)), err
}

func (c *converter) addWorld() error {
	world, err := element(c.models, 0, "model")
	if err != nil {
		return err
	}
	return c.addModel(world, placement{solid: true, into: &c.world})
}

// geometry is that of the world, or of one mover.
type geometry struct {
	brushes  []level.Brush
	surfaces []level.Surface
}

// placement is how a model joins the level.
type placement struct {
	offset mgl32.Vec3
	solid  bool
	into   *geometry
}

func (c *converter) addModel(m model, at placement) error {
	brushes, err := c.brushesOf(m, at.offset)
	if err != nil {
		return err
	}
	for _, b := range brushes {
		if at.solid && b.Contents&^level.Translucent != 0 {
			at.into.brushes = append(at.into.brushes, b)
		}
	}
	faces, err := slice(c.faces, m.Faces, "faces")
	if err != nil {
		return err
	}
	for i, f := range faces {
		if err := c.addFace(f, at); err != nil {
			return fmt.Errorf("face %d: %w", int(m.Faces.First)+i, err)
		}
	}
	return nil
}

func (c *converter) brushesOf(m model, offset mgl32.Vec3) ([]level.Brush, error) {
	records, err := slice(c.brushes, m.Brushes, "brushes")
	if err != nil {
		return nil, err
	}
	brushes := make([]level.Brush, len(records))
	for i, b := range records {
		if brushes[i], err = c.brush(b, offset); err != nil {
			return nil, fmt.Errorf("brush %d: %w", int(m.Brushes.First)+i, err)
		}
	}
	return brushes, nil
}

func (c *converter) brush(b brush, offset mgl32.Vec3) (level.Brush, error) {
	t, textureErr := element(c.textures, b.Texture, "texture")
	sides, sidesErr := slice(c.sides, b.Sides, "sides")
	if err := errors.Join(textureErr, sidesErr, c.spend(1+len(sides))); err != nil {
		return level.Brush{}, err
	}
	made := level.Brush{Sides: make([]level.Side, len(sides)), Contents: t.contents(), Hidden: true}
	for i, s := range sides {
		plane, err := element(c.planes, s.Plane, "plane")
		if err != nil {
			return level.Brush{}, err
		}
		plane.Distance += detmath.Dot(plane.Normal, offset)
		made.Sides[i] = level.Side{Plane: plane, Material: int(s.Texture)}
	}
	return made, nil
}

func (c *converter) addFace(f face, at placement) error {
	t, textureErr := element(c.textures, f.Texture, "texture")
	vertices, verticesErr := slice(c.vertices, f.Vertices, "vertices")
	if err := errors.Join(textureErr, verticesErr, c.spend(1+len(vertices))); err != nil {
		return err
	}
	surface := level.Surface{Material: int(f.Texture), Lightmap: level.NoLightmap, Vertices: make([]level.Vertex, len(vertices))}
	// An index past the end means a lightmap kept in an image file of its own.
	if f.Lightmap >= 0 && int(f.Lightmap) < len(c.source.Lightmaps) {
		surface.Lightmap = int(f.Lightmap)
	} else if f.Lightmap >= 0 {
		c.warnings.add("lightmaps in separate files are not read", fmt.Sprintf("lm_%04d", f.Lightmap))
	}
	for i, v := range vertices {
		surface.Vertices[i] = level.Vertex{Position: v.Position.Add(at.offset), Normal: v.Normal, UV: v.UV, LightmapUV: v.LightmapUV, Color: v.Color}
	}
	var err error
	switch f.Type {
	case polygonFace, meshFace:
		surface.Indices, err = c.triangles(f.Indices)
	case patchFace:
		contents := t.contents()
		if !at.solid || t.Flags&nonSolidFlag != 0 && contents&level.Clip == 0 {
			contents = 0
		}
		err = c.addPatch(&surface, int(f.Width), int(f.Height), contents, at.into)
	default:
		c.warnings.add("flares and other faces with no triangles are left out", c.source.Materials[f.Texture].Name)
	}
	if len(surface.Indices) > 0 && t.Flags&noDrawFlag == 0 {
		at.into.surfaces = append(at.into.surfaces, surface)
	}
	return err
}

func (c *converter) triangles(r run) ([]uint32, error) {
	stored, err := slice(c.indices, r, "indices")
	if err := errors.Join(err, c.spend(len(stored))); err != nil {
		return nil, err
	}
	indices := make([]uint32, len(stored))
	for i, index := range stored {
		indices[i] = uint32(index)
	}
	// The file's triangles run clockwise.
	for i := 0; i+2 < len(indices); i += 3 {
		indices[i+1], indices[i+2] = indices[i+2], indices[i+1]
	}
	return indices, nil
}
