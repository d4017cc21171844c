package schema

import "github.com/chitin-ecs/chitin/internal/model"

func (l *loader) defineKinds(pkg *Package) {
	for _, kind := range pkg.Kinds {
		keys := l.Fields(kind.body, "components", "extends", "interest", "save", "doc", "was")
		l.describe(&kind.Decl, keys)
		if _, ok := l.String(keys["extends"]); ok {
			kind.Extends, _ = l.kinds.find(l.Errorf, pkg, keys["extends"], "kind")
		}
		kind.Uses = l.readUses(pkg, keys["components"], false)
		kind.Declared = l.readKindOptions(keys)
		kind.KindOptions = kind.Declared
	}
	checkWas(l, pkg.Kinds)
}

func (l *loader) readKindOptions(keys map[string]*node) KindOptions {
	options := KindOptions{Save: l.readSave(keys["save"])}
	n := keys["interest"]
	if n.IsNull() {
		return options
	}
	before := l.ErrorCount()
	for _, name := range l.names(n) {
		if bit, ok := l.OneOf(name, "interest", model.InterestNames...); ok {
			options.Interest |= 1 << bit
		}
	}
	if options.Interest == 0 && l.ErrorCount() == before {
		l.Errorf(n.Pos, "the list is empty; for a kind that only its owner sees, write owner")
	}
	if options.Interest != model.InterestOwner { // the owner sees it in any case
		options.Interest &^= model.InterestOwner
	}
	return options
}

// Transient reports whether saves leave the kind's entities out.
func (k *Kind) Transient() bool {
	for ; k != nil; k = k.Extends {
		if k.Save.OK {
			return !k.Save.Value
		}
	}
	return false
}
