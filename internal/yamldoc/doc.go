// Package yamldoc reads the YAML files that people write by hand, and tells
// them exactly what is wrong with one.
//
// A [Report] parses files into trees of [Node], with anchors and merge keys
// already applied, and gathers every problem found in them. Its accessors
// ([Report.Fields], [Report.List], [Report.Int] and so on) record a problem and
// return a harmless result, so a caller reads the whole file and then asks
// [Report.Err] once.
//
// A nil *Node stands for a key that is absent or a file that could not be read.
// Every accessor takes one, and reports nothing for it.
package yamldoc

// Limits on one file. A file past any of them is refused as a whole.
const (
	// MaxBytes bounds a file's size.
	MaxBytes = 4 << 20
	// MaxValues bounds a file's keys, scalars, lists and mappings. Each costs a
	// few hundred bytes, and can be written in one.
	MaxValues = 1 << 20
	// MaxDepth bounds how deep lists and mappings nest, through aliases too.
	MaxDepth = 64
	// MaxAliased bounds how many values a file's aliases stand for in total,
	// where every aliasedTextUnit bytes of text count as one more.
	MaxAliased = 200_000
)

const (
	aliasedTextUnit = 64
	// maxDiagnostics bounds the errors, and apart from them the warnings, that
	// a report keeps. Past it the file is the wrong file.
	maxDiagnostics = 500
	// maxQuotedCol bounds how far into a line a message's excerpt is looked for.
	maxQuotedCol = 10_000
)
