package quicnet

import (
	"bufio"
	"bytes"
	"errors"
	"runtime"
	"testing"

	"github.com/chitin-ecs/chitin/netsync"
)

func TestStatedLengthAllocatesLittle(t *testing.T) {
	r := bufio.NewReader(bytes.NewReader(appendMessage(nil, make([]byte, netsync.MaxMessageBytes))[:100]))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := readMessage(r)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > netsync.MaxMessageBytes/8 || !errors.Is(err, errMalformed) {
		t.Errorf("allocated %d bytes: %v", used, err)
	}
}

func FuzzReadMessage(f *testing.F) {
	f.Add(appendFarewell(appendMessage(nil, []byte("hello")), netsync.Disconnect{Cause: netsync.Full, Text: "sorry"}))
	f.Add([]byte("\x00\x40\x02a\x05\xff\xff"))
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := bufio.NewReader(bytes.NewReader(data))
		message, err := readMessage(r)
		for total := 0; err == nil; message, err = readMessage(r) {
			again, err := readMessage(bufio.NewReader(bytes.NewReader(appendMessage(nil, message))))
			total += 1 + len(message)
			if total > len(data) || err != nil || !bytes.Equal(again, message) {
				t.Fatalf("read %q, and then %q, %v", message, again, err)
			}
		}
		why := reasonOf(err)
		_, err = readMessage(bufio.NewReader(bytes.NewReader(appendFarewell(nil, why))))
		if why.Cause > netsync.Misbehaved || !errors.Is(err, why) {
			t.Fatalf("ended with %v, and then %v", why, err)
		}
	})
}
