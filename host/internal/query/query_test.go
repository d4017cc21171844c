package query

import (
	"bytes"
	"testing"
)

func FuzzPages(f *testing.F) {
	f.Add(bytes.Repeat([]byte("status"), 1000), Answer(New(1, 200), []byte("other")))
	f.Fuzz(func(t *testing.T, status, stray []byte) {
		status = status[:min(len(status), MaxStatusBytes)]
		if IsQuery(stray) && len(Answer(stray, status)) > len(stray) {
			t.Fatal("a reply is longer than its query")
		}
		var pages Pages
		if _, isReply := NonceOf(stray); isReply {
			pages.Add(stray)
		}
		if !pages.Add(Answer(New(1, 0), status)) {
			return // the stray one was of this status
		}
		for _, page := range pages.Missing() {
			pages.Add(Answer(New(1, page), status))
		}
		if len(pages.Missing()) > 0 || !bytes.Equal(pages.Status(), status) {
			t.Errorf("the pages hold %q", pages.Status())
		}
	})
}
