package join

import "testing"

func TestKeysAreBelievedOnlyOverHTTPSOrLoopback(t *testing.T) {
	for d, want := range map[Directory]bool{
		"https://example.org": true, "http://127.0.0.1:1": true, "http://[::1]": true, "http://localhost": true,
		"http://example.org": false, "http://192.0.2.1": false, "http://localhost.example.org": false,
	} {
		if at, err := d.parse(); err != nil || isTrusted(at) != want {
			t.Errorf("%s is not %v: %v", d, want, err)
		}
	}
}
