package content

import (
	"fmt"
	"slices"
	"testing/fstest"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// fetch is one bundle on its way to being [Files].
type fetch struct {
	id       identity
	manifest manifest
	blobs    []*blob // by the files' numbers on the wire: only the manifest's, until that is read
	byID     map[identity]*blob
	progress Progress
	files    *Files
	refusal  error
}

// request is a file that the server has been asked for.
type request struct {
	place, file int
	*blob
}

// fetcher gets the bundles of an offer, the present one first. It may block, so it runs on the worker.
type fetcher struct {
	store
	offered [2]*fetch
	// former is those of earlier offers, which may share files with the present one.
	former   []*fetch
	unasked  []request
	asked    []request
	requests []packet.Wanted // that have yet to be sent
	err      error
}

func newFetcher(config Config) *fetcher {
	return &fetcher{store: store{config: config, local: localFiles{folders: config.Local}}}
}

func (f *fetcher) held() []*fetch {
	return slices.DeleteFunc(slices.Concat(f.offered[:], f.former), func(b *fetch) bool { return b == nil })
}

// offer starts again with other bundles, and keeps what it has of them.
func (f *fetcher) offer(o packet.Offer) {
	held := f.held()
	f.former = held[:min(len(held), len(o))]
	f.unasked = nil
	f.asked = nil
	f.requests = nil
	f.err = nil
	for place, named := range o {
		id := identity{named.Hash, named.Size}
		f.offered[place] = nil
		if i := slices.IndexFunc(held, func(b *fetch) bool { return b.id == id }); i >= 0 {
			f.offered[place] = held[i]
		} else if id.size > 0 {
			f.offered[place] = &fetch{id: id, byID: map[identity]*blob{}}
		}
	}
	f.advance()
}

// take takes the next block from the server.
func (f *fetcher) take(block []byte) {
	if f.err != nil {
		return
	}
	if len(f.asked) == 0 {
		f.err = packet.Violation("it sent a file that was not asked for")
		return
	}
	r := f.asked[0]
	b := f.offered[r.place]
	before := len(r.data)
	err := f.extend(r.blob, block)
	if r.file > 0 {
		b.progress.Done += int64(len(r.data) - before)
	}
	if err != nil {
		f.remove(b.id)
		f.err = packet.Violationf("it sent a wrong %s: %v", b.describe(r.file), err)
		return
	}
	if r.isWhole() || len(r.data) == 0 {
		f.asked = f.asked[1:]
		f.advance()
	}
}

func (b *fetch) describe(file int) string {
	if file == 0 {
		return "manifest"
	}
	return fmt.Sprintf("file %.100q", b.manifest[file-1].name)
}

// advance asks for more, and once nothing is left to wait for goes on to the next stage.
func (f *fetcher) advance() {
	for place, b := range f.offered {
		for b != nil && b.files == nil && b.refusal == nil && len(f.asked)+len(f.unasked) == 0 {
			f.nextStage(place, b)
		}
		if place == packet.Present && b != nil && b.refusal != nil {
			f.err = b.refusal
			return
		}
	}
	if present := f.offered[packet.Present]; present != nil && present.manifest != nil {
		f.former = nil
	}
	if len(f.asked) > packet.MaxWanted/2 {
		return
	}
	count := min(len(f.unasked), packet.MaxWanted-len(f.asked))
	for _, r := range f.unasked[:count] {
		r.inherited = len(r.data) > 0
		f.asked = append(f.asked, r)
		f.requests = append(f.requests, packet.Wanted{Place: r.place, File: r.file, Block: len(r.data) / packet.BlockBytes})
	}
	f.unasked = f.unasked[count:]
}

func (f *fetcher) nextStage(place int, b *fetch) {
	if b.blobs == nil {
		f.addBlob(b, b.id)
	}
	listed := map[*blob]bool{}
	b.progress.Done = 0
	for file, blob := range b.blobs {
		if file > 0 && !listed[blob] {
			b.progress.Done += int64(len(blob.data))
		}
		if !blob.isWhole() && !listed[blob] {
			f.unasked = append(f.unasked, request{place, file, blob})
		}
		listed[blob] = true
	}
	switch {
	case len(f.unasked) > 0:
		f.trim()
	case b.manifest == nil:
		f.readManifest(place, b)
	default:
		f.trim() // again, as another client may share the cache
		b.finish()
	}
}

// addBlob adds a file to a bundle, with all that the client has of it.
func (f *fetcher) addBlob(to *fetch, id identity) {
	var found *blob
	for _, b := range f.held() {
		if b.byID[id] != nil {
			found = b.byID[id]
		}
	}
	if found == nil {
		found = f.load(id)
	}
	if to.byID[id] == nil && len(to.blobs) > 0 {
		to.progress.Total += int64(id.size)
	}
	to.byID[id] = found
	to.blobs = append(to.blobs, found)
}

func (f *fetcher) readManifest(place int, b *fetch) {
	m, err := decodeManifest(b.blobs[0].data)
	if err != nil {
		b.refusal = packet.Violationf("it named a bad bundle: %v", err)
	} else if m.bytes() > f.config.MaxBytes {
		text := fmt.Sprintf("the server's content has %d bytes, and this client takes at most %d", m.bytes(), f.config.MaxBytes)
		b.refusal = netsync.Disconnect{Cause: netsync.Mismatch, Text: text}
	}
	if b.refusal != nil {
		f.remove(b.id)
		if place == packet.Next {
			f.config.Log.Warn("the content of the next world is refused", "why", b.refusal)
		}
		return
	}
	b.manifest = append(manifest{}, m...)
	for _, e := range m {
		f.addBlob(b, e.identity)
	}
}

func (f *fetcher) trim() {
	inUse := map[Hash]int{}
	for _, b := range f.offered {
		if b == nil {
			continue
		}
		for id := range b.byID {
			inUse[id.hash] = max(inUse[id.hash], id.size)
		}
	}
	f.warn(trim(f.config.Cache, f.config.CacheBytes, inUse))
}

func (b *fetch) finish() {
	b.files = &Files{hash: b.id.hash, files: fstest.MapFS{}}
	for _, e := range b.manifest {
		b.files.files[e.name] = &fstest.MapFile{Data: b.byID[e.identity].data, Mode: 0o444}
	}
}
