package agones

import "testing"

func TestDefaultPort(t *testing.T) {
	got, err := sidecarURL("")
	if err != nil || got != "http://127.0.0.1:9358" {
		t.Errorf("got %q, %v", got, err)
	}
}
