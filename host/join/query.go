package join

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/query"
)

const (
	// lanPorts is how many ports [LAN] covers, for the servers that share a machine.
	lanPorts = 8

	queryTime   = 3 * time.Second
	resendTime  = 400 * time.Millisecond
	maxAnswered = 256 // servers, for one broadcast
	maxRestarts = 8   // of one server's pages
)

// Query asks a server for its status. It needs no key, and gives up after 3 seconds.
func Query(ctx context.Context, address string) (Listing, error) {
	ctx, stop := context.WithTimeout(ctx, queryTime)
	defer stop()
	targets, err := resolve(ctx, WithPort(address, DefaultPort))
	if err != nil {
		return Listing{}, err
	}
	var answer *Listing
	err = ask(ctx, targets, func(found Listing) {
		found.Address = address
		answer = &found
		stop()
	})
	if answer == nil {
		return Listing{}, errors.Join(fmt.Errorf("%s does not answer; check the address, and that UDP can reach it", address), err)
	}
	return *answer, nil
}

func resolve(ctx context.Context, address string) (targets []netip.AddrPort, err error) {
	name, service, _ := net.SplitHostPort(address) // a mistake shows below
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return nil, err
	}
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
	for _, ip := range found[:min(len(found), 4)] {
		targets = append(targets, netip.AddrPortFrom(ip.Unmap(), uint16(port)))
	}
	return targets, err
}

// LAN returns where to look for servers nearby: this machine, and the broadcast address of each of its IPv4 networks, from a port on.
func LAN(port int) (targets []netip.AddrPort) {
	for _, ip := range append([]netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}, broadcastAddresses()...) {
		for i := range lanPorts {
			targets = append(targets, netip.AddrPortFrom(ip, uint16(port+i)))
		}
	}
	return targets
}

func broadcastAddresses() (found []netip.Addr) {
	interfaces, _ := net.Interfaces() // with none, only this machine is asked
	for _, card := range interfaces {
		if card.Flags&net.FlagUp == 0 || card.Flags&net.FlagBroadcast == 0 {
			continue
		}
		addresses, _ := card.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if !ok || network.IP.To4() == nil {
				continue
			}
			ip := [4]byte(network.IP.To4())
			for i, mask := range network.Mask[len(network.Mask)-len(ip):] {
				ip[i] |= ^mask
			}
			found = append(found, netip.AddrFrom4(ip))
		}
	}
	return found
}

// asker queries some addresses, of which any may be a broadcast.
type asker struct {
	socket  *net.UDPConn
	sentAt  map[uint64]time.Time // by nonce
	servers map[netip.AddrPort]*answering
}

type answering struct {
	pages    query.Pages
	ping     time.Duration
	restarts int
	done     bool
}

// ask calls found for each server that answers, until ctx ends.
func ask(ctx context.Context, targets []netip.AddrPort, found func(Listing)) error {
	var local net.UDPAddr
	if !slices.ContainsFunc(targets, func(to netip.AddrPort) bool { return to.Addr() != targets[0].Addr() }) && targets[0].Addr().IsLoopback() {
		local.IP = targets[0].Addr().AsSlice() // so that no port opens to the network
	}
	socket, err := net.ListenUDP("udp", &local)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
	defer func() { _ = socket.Close() }() // it has nothing to flush
	a := asker{socket: socket, sentAt: map[uint64]time.Time{}, servers: map[netip.AddrPort]*answering{}}
	for ctx.Err() == nil {
		for _, to := range targets {
			if a.servers[to] == nil {
				a.send(to, 0)
			}
		}
		for from := range a.servers {
			a.askForMissing(from)
		}
		a.receiveFor(resendTime, found)
	}
	return nil
}

func (a *asker) send(to netip.AddrPort, page int) {
	nonce := rand.Uint64()
	a.sentAt[nonce] = time.Now()
	_, _ = a.socket.WriteToUDPAddrPort(query.New(nonce, page), to) // one that fails is one that was lost
}

func (a *asker) askForMissing(from netip.AddrPort) {
	if server := a.servers[from]; !server.done {
		for _, page := range server.pages.Missing() {
			a.send(from, page)
		}
	}
}

func (a *asker) receiveFor(length time.Duration, found func(Listing)) {
	end := time.Now().Add(length)
	_ = a.socket.SetReadDeadline(end) // it fails only once closed, as reading then does
	buffer := make([]byte, query.Size+1)
	for time.Now().Before(end) {
		n, from, err := a.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
		from = netip.AddrPortFrom(from.Addr().Unmap(), from.Port())
		if listing, ok := a.take(buffer[:n], from); ok {
			found(listing)
		}
	}
}

// take reports whether a datagram completes a server's status.
func (a *asker) take(datagram []byte, from netip.AddrPort) (Listing, bool) {
	nonce, isReply := query.NonceOf(datagram)
	sentAt, wasAsked := a.sentAt[nonce]
	if isReply && wasAsked && a.servers[from] == nil && len(a.servers) < maxAnswered {
		a.servers[from] = &answering{ping: max(time.Since(sentAt), 1)}
	}
	server := a.servers[from]
	if !isReply || !wasAsked || server == nil || server.done {
		return Listing{}, false
	}
	if server.pages.Add(datagram) {
		server.restarts++
		server.done = server.restarts > maxRestarts
		a.askForMissing(from)
	}
	if len(server.pages.Missing()) > 0 {
		return Listing{}, false
	}
	server.done = true
	status, err := parseStatus(server.pages.Status())
	return Listing{Status: status, Address: from.String(), Ping: server.ping}, err == nil
}
