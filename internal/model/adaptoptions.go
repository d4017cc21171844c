package model

import "slices"

// covers reports whether an audience has every client that another has.
func (a Audience) covers(other Audience) bool {
	return a == other || a == Everyone || other == Nobody || other == Owner && a != Nobody
}

func (a *Adaptation) compareComponentAudiences(server, client *Component) {
	wanted := client.Replicate.Or(Nobody)
	told := server.Replicate.Or(Nobody)
	if !told.covers(wanted) && !slices.ContainsFunc(server.Fields, func(f Field) bool { return f.Replicate.covers(wanted) }) {
		a.find(Note, server.Name, "it has `replicate: %s` on the server, so fewer clients learn that it was added or removed", audienceNames[told])
	}
}

func (a *Adaptation) compareFieldOptions(name string, server, client *Field) {
	if !server.Replicate.covers(client.Replicate) {
		a.find(Note, name, "it has `replicate: %s` on the server, so other clients read its kind's value", audienceNames[server.Replicate])
	}
	if client.Predicted && !server.Predicted {
		a.find(Note, name, notPredicted)
	}
}

const notPredicted = "it is not predicted on the server, so the client does not predict it"

func (a *Adaptation) compareRecordOptions(server, client *Record) {
	if !server.To.covers(client.To) {
		a.find(Note, server.Name, "it has `to: %s` on the server, so fewer clients get it", audienceNames[server.To])
	}
	if client.Reliable && !server.Reliable {
		a.find(Note, server.Name, "it is not reliable on the server, so the client may miss one")
	}
	if client.Predicted && !server.Predicted {
		a.find(Note, server.Name, notPredicted)
	}
}

// findLostComponents looks for those that the client's code may expect in a kind, and that its mirror will lack.
func (a *Adaptation) findLostComponents(server, client *Kind) {
	kept := a.ownComponents(server, client)
	for _, id := range server.Components {
		if own := a.down.Components[id].New; own != nil {
			kept = append(kept, own.ID)
		}
	}
	var has [maxComponents]bool
	for _, id := range kept {
		has[id] = true
		for _, required := range a.Client.Components[id].Requires {
			has[required] = true
		}
	}
	var lost []string
	for _, id := range client.Components {
		if !has[id] {
			lost = append(lost, ShortName(a.Client.Components[id].Name))
		}
	}
	if len(lost) > 0 {
		a.find(Note, server.Name, "it lacks %s on the server, and so on the client too, where ecs.Get gives nil", listFew(lost))
	}
}

// compareWith looks for a kind that the client may send, and that the server does not allow.
func (a *Adaptation) compareWith(path string, server, client *Type, d direction) {
	needed := a.Server.Component(server.With)
	if needed == nil || !d.isUp() || client.Base != TypeKind {
		return
	}
	severity, consequence := Risk, "makes Send fail"
	if d == inputToServer {
		severity, consequence = Note, "arrives as none"
	}
	var unfit []string
	if client.With == "" {
		unfit = append(unfit, "none")
	}
	for _, k := range a.Client.Kinds {
		_, known := a.up.Kind(k.ID)
		allowed := client.With == "" || slices.ContainsFunc(k.Components, func(id int) bool { return a.Client.Components[id].Name == client.With })
		if allowed && known != nil && !known.Has(needed.ID) {
			unfit = append(unfit, ShortName(k.Name))
		}
	}
	if len(unfit) > 0 {
		a.find(severity, path, "the server needs a kind with %s, so one of %s %s", ShortName(needed.Name), listFew(unfit), consequence)
	}
}

// needsKind reports whether a field that a client does not send holds a kind that may not be none, and has no default.
func needsKind(f *Field) bool {
	t := f.Type
	for t.Base == TypeArray {
		t = t.Item()
	}
	if f.Type.Optional || t.Base == TypeKind && len(f.Default) > 0 {
		return false
	}
	return t.With != "" && t.Base == TypeKind || slices.ContainsFunc(t.Fields, func(inner Field) bool { return needsKind(&inner) })
}
