package model

import (
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/glb"
)

// maxWarnings bounds the lines for one file, some of which quote its names.
const maxWarnings = 32

func (r *importer) warnIf(applies bool, warning string) {
	if applies {
		r.warn(warning)
	}
}

// warn adds a warning, unless the model has it already.
func (r *importer) warn(warning string) {
	all := r.model.warnings
	switch {
	case slices.Contains(all, warning):
	case len(all) < maxWarnings:
		r.model.warnings = append(all, warning)
	case len(all) == maxWarnings:
		r.model.warnings = append(all, "there are more warnings")
	}
}

func (r *importer) checkDocument() {
	r.warnIf(len(r.Scenes) > 1, "scenes other than the default are left out")
	r.warnIf(slices.ContainsFunc(r.nodes, func(n *gltf.Node) bool { return n.Camera != nil }), "cameras are left out")
	for _, name := range r.ExtensionsUsed {
		r.warnIf(!glb.Supports(name), "the extension "+yamldoc.Quote(name)+" is ignored")
	}
}

func (r *importer) checkPrimitive(p *gltf.Primitive) {
	_, moreJoints := p.Attributes["JOINTS_1"]
	r.warnIf(moreJoints, "a vertex follows only its first four joints")
	r.warnIf(len(p.Targets) > 0, "morph targets are left out")
}

func (r *importer) checkMaterial(m *gltf.Material, pbr *gltf.PBRMetallicRoughness) {
	r.warnIf(m.NormalTexture != nil, "normal textures are left out")
	r.warnIf(m.OcclusionTexture != nil, "occlusion textures are left out")
	r.warnIf(m.EmissiveTexture != nil, "emissive textures are left out, with their glow")
	r.warnIf(pbr.MetallicRoughnessTexture != nil, "metallic and roughness textures are left out")
	r.warnIf(m.AlphaMode == gltf.AlphaBlend, "blending becomes a cut-out")
	r.warnIf(m.AlphaMode == gltf.AlphaMask && m.AlphaCutoffOrDefault() != 0.5, "a material's own alpha cutoff is ignored")
	r.warnIf(m.AlphaMode != gltf.AlphaOpaque && pbr.BaseColorFactorOrDefault()[3] < 1, "the alpha of a base colour factor is ignored")
}

func (r *importer) checkTexture(t *gltf.Texture) {
	r.warnIf(t.Source == nil, "textures with no PNG or JPEG image are left out")
	// A sampler is never followed, so one that is absent is no error.
	if t.Sampler == nil || *t.Sampler < 0 || *t.Sampler >= len(r.Samplers) || r.Samplers[*t.Sampler] == nil {
		return
	}
	s := r.Samplers[*t.Sampler]
	plain := s.WrapS == gltf.WrapRepeat && s.WrapT == gltf.WrapRepeat && s.MagFilter != gltf.MagNearest
	r.warnIf(!plain, "samplers are ignored, so textures repeat and are smoothed")
}
