package content_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/download"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func message(m interface {
	Write(*bitio.Writer) *bitio.Writer
}) []byte {
	return m.Write(new(bitio.Writer)).Append(nil)
}

func listing(name, text string) string {
	return fmt.Sprintf("chitin bundle 1\n%x %d %s\n", sha256.Sum256([]byte(text)), len(text), name)
}

// serveRaw names any manifest, and sends any blocks for its first file.
func serveRaw(t testing.TB, manifest string, blocks ...string) *nettest.Game {
	g := serve(t, nil)
	id := packet.BundleID{Hash: sha256.Sum256([]byte(manifest)), Size: len(manifest)}
	ecs.Provide(g.Server.World(), download.Named{{ID: id, Files: [][]string{{"\x00" + manifest}, blocks}}})
	return g
}

func TestABadServersFilesLeaveNothingBehind(t *testing.T) {
	block := strings.Repeat("a", packet.BlockBytes)
	for want, g := range map[string]*nettest.Game{
		"does not have the hash":        serveRaw(t, listing("map", block+"right"), "\x00"+block, "\x00wrong"),
		"not of the size":               serveRaw(t, listing("map", "short"), "\x00far too long"),
		`file "map": it is malformed`:   serveRaw(t, listing("map", "short"), "\x01no deflate"),
		"size that was named":           serveRaw(t, listing("map", block), "\x00"+block+block),
		`"../map" is not a name`:        serveRaw(t, listing("../map", "text"), "\x00text"),
		"manifest is malformed":         serveRaw(t, "chitin bundle 1\nnonsense\n"),
		"is empty, and has another":     serveRaw(t, fmt.Sprintf("chitin bundle 1\n%s 0 map\n", content.Hash{1})),
		"2000000000 bytes, and the lim": serveRaw(t, fmt.Sprintf("chitin bundle 1\n%s 2000000000 map\n", content.Hash{1})),
	} {
		t.Run(want, func(t *testing.T) {
			dir := content.Dir(t.TempDir())
			p := join(t, g, content.Config{Cache: dir})
			wantCause(t, p.Err(), netsync.Misbehaved, want)
			wantEmpty(t, dir)
			if len(p.worlds) > 0 {
				t.Error("it entered the world")
			}
		})
	}
}

func TestAServerThatSendsUnaskedIsDropped(t *testing.T) {
	g := serve(t, nil)
	p := join(t, g, content.Config{})
	plain := g.Join(netsync.ClientConfig{}, clean)
	for _, link := range []*nettest.Link{p.Link, plain.Link} {
		check(t, link.ServerEnd.SendMessage(message(packet.Part{Last: true, Bytes: "\x00gift"})))
	}
	g.Run(time.Second)
	wantCause(t, p.Err(), netsync.Misbehaved, "not asked for")
	wantCause(t, plain.Err(), netsync.Misbehaved, "part of a file")
}

func TestAServerThatFloodsOffersIsDropped(t *testing.T) {
	g := serve(t, nil)
	p := join(t, g, content.Config{})
	for i := range 200 {
		check(t, p.Link.ServerEnd.SendMessage(message(packet.Offer{{Size: 1 + i}})))
	}
	g.Run(time.Second)
	wantCause(t, p.Err(), netsync.Misbehaved, "faster than")
}

func TestAServerGivesOnlyWhatItHasNamed(t *testing.T) {
	ask := func(offers int64, wanted ...packet.Wanted) []byte {
		return message(packet.Request{Offers: offers, Files: wanted})
	}
	flood := make([]packet.Wanted, packet.MaxWanted)
	for _, c := range []struct {
		named    files
		messages [][]byte
		want     string
	}{
		{nil, [][]byte{ask(0, packet.Wanted{})}, "not named"},
		{quarry, [][]byte{ask(1, packet.Wanted{File: 3})}, "not named"},
		{quarry, [][]byte{ask(1, packet.Wanted{File: 1, Block: 99})}, "not named"},
		{quarry, [][]byte{ask(1, packet.Wanted{Place: packet.Next})}, "not named"},
		{quarry, [][]byte{ask(2, packet.Wanted{})}, "not named"},
		{quarry, [][]byte{ask(1, flood...), ask(1, flood...)}, "too many"},
		{quarry, [][]byte{message(packet.Receipt{Parts: 1})}, "wrong receipt"},
	} {
		g := serve(t, c.named)
		p := g.Join(netsync.ClientConfig{}, clean)
		for _, m := range c.messages {
			check(t, p.Link.ClientEnd.SendMessage(m))
		}
		g.Run(time.Second)
		wantCause(t, p.Err(), netsync.Misbehaved, c.want)
	}
}

func TestAClientThatIsNotAdmittedGetsNothing(t *testing.T) {
	g := nettest.NewGame(t, newWorld(t, quarry), netsync.ServerConfig{OnJoin: func(*netsync.Peer) error { return errors.New("no") }})
	p := connect(t, g, content.Config{}, clean)
	check(t, p.Link.ClientEnd.SendMessage(message(packet.Request{Offers: 1, Files: []packet.Wanted{{File: 1}}})))
	g.Run(time.Second)
	wantCause(t, p.Err(), netsync.Refused, "no")
	p.wantReceived(t, 0, 0)
}

func TestAClientThatConfirmsNothingIsSentLittle(t *testing.T) {
	g := serve(t, quarry)
	p := g.Join(netsync.ClientConfig{}, clean)
	p.Stall(5 * time.Second)
	check(t, p.Link.ClientEnd.SendMessage(message(packet.Request{Offers: 1, Files: []packet.Wanted{{File: 2}}})))
	g.Run(4 * time.Second)
	if sent := p.Peer().Stats().Sent; sent < 2000 || sent > 6000 {
		t.Errorf("it was sent %d bytes", sent)
	}
}

func FuzzMessages(f *testing.F) {
	for _, toServer := range []bool{false, true} {
		f.Add(toServer, message(packet.Request{Offers: 1, Files: []packet.Wanted{{File: 1}}}))
		f.Add(toServer, message(packet.Receipt{Parts: 1, At: time.Hour}))
		f.Add(toServer, message(packet.Part{Last: true, Bytes: "\x00text"}))
		f.Add(toServer, message(packet.Offer{{Size: 5}, {Size: 100}}))
	}
	one := files{"map": noise(1, 5000)}
	f.Fuzz(func(t *testing.T, toServer bool, data []byte) {
		g := serve(t, one)
		p := connect(t, g, content.Config{}, nettest.Conditions{})
		g.RunUntil(func() bool { return p.Stats().Received > 1000 })
		from := p.Link.ServerEnd
		if toServer {
			from = p.Link.ClientEnd
		}
		_ = from.SendMessage(data)
		g.Run(2 * time.Second)
		if p.content.Files() != nil {
			wantFiles(t, p.content.Files(), one)
		}
	})
}

func FuzzManifestAndBlock(f *testing.F) {
	f.Add(listing("maps/a b", "text"), "\x00text")
	f.Add(listing("map", "text"), "\x01\x2b\x49\xad\x28\x01\x00")
	f.Fuzz(func(t *testing.T, manifest, block string) {
		if manifest == "" || block == "" || len(manifest)+len(block) > 4000 {
			return
		}
		g := serveRaw(t, manifest, block)
		p := connect(t, g, content.Config{MaxBytes: 1 << 20}, nettest.Conditions{})
		g.Run(3 * time.Second)
		if got := p.content.Files(); got != nil {
			again, err := content.ReadBundle(got)
			if !strings.Contains(manifest, ".") && (err != nil || again.Hash() != got.Hash()) { // it leaves out hidden files
				t.Errorf("the files are not those that were named: %v", err)
			}
		}
	})
}
