package packet

import (
	"compress/flate"
	"fmt"
	"io"
	"strings"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// ServerVersion is the message that follows a welcome, unless it would be zero.
type ServerVersion struct {
	Steps int
	// Schema is the public form, from [Deflate], or empty if the client has the same.
	Schema string
}

// Append appends the message.
func (v ServerVersion) Append(to []byte) []byte {
	w := Start(new(bitio.Writer), VersionMessage)
	w.Int(int64(v.Steps))
	w.Text(v.Schema)
	return w.Append(to)
}

// ReadServerVersion reads the rest of that message.
func ReadServerVersion(r *bitio.Reader) ServerVersion {
	return ServerVersion{Steps: int(r.Int()), Schema: r.Text()}
}

// Deflate compresses an encoded schema, which a narrow link must carry before the handshake times out.
func Deflate(schema []byte) string {
	var compressed strings.Builder
	w, _ := flate.NewWriter(&compressed, flate.DefaultCompression) // neither the level nor a builder can fail
	_, _ = w.Write(schema)
	_ = w.Close()
	return compressed.String()
}

// Inflate reverses Deflate, for a schema of up to some bytes.
func Inflate(compressed string, most int) ([]byte, error) {
	schema, err := io.ReadAll(io.LimitReader(flate.NewReader(strings.NewReader(compressed)), int64(most)+1))
	if len(schema) > most {
		return nil, fmt.Errorf("the schema has more than %d bytes", most)
	}
	return schema, err
}
