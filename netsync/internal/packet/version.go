package packet

import "github.com/chitin-ecs/chitin/netsync/internal/bitio"

// ServerVersion is the message that follows a welcome, unless it would be zero.
type ServerVersion struct {
	Steps int
	// Schema is the encoded public form, or empty if the client has the same.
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
