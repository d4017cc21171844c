package ecs_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

func ExampleBytes() {
	var seed ecs.Bytes[[4]byte]
	fmt.Println(seed.Set([]byte{0xff, 0, 0xc3}), seed)
	seed.Bytes()[1] = 7
	seed.Resize(2)
	fmt.Println(seed, seed == ecs.BytesOf[[4]byte]([]byte{0xff, 7}))
	fmt.Println(seed.Set([]byte("too long")), seed.Len())
	// Output:
	// true ff00c3
	// ff07 true
	// false 4
}

func TestBytesInJSON(t *testing.T) {
	var got ecs.Bytes[[3]byte]
	for _, want := range []ecs.Bytes[[3]byte]{{}, ecs.BytesOf[[3]byte]([]byte{0xff, 0, 0xfe})} {
		text, _ := json.Marshal(want)
		got.Set([]byte{9})
		if err := json.Unmarshal(text, &got); err != nil || got != want {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	if err := json.Unmarshal([]byte(`"AAAAAA=="`), &got); err == nil || got.String() != "ff00fe" {
		t.Errorf("too many bytes give %v, %v", got, err)
	}
}
