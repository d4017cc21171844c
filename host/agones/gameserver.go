package agones

import (
	"fmt"
	"net"
	"slices"
	"strconv"
)

// state is a GameServer's. These are the ones that the server acts in.
type state string

const (
	stateStarting  state = "Starting"
	stateScheduled state = "Scheduled"
	stateReady     state = "Ready"
	stateReserved  state = "Reserved"
	stateAllocated state = "Allocated"
)

// gameServer is what is used of the reply to GET /gameserver.
type gameServer struct {
	Meta struct {
		Annotations struct {
			// LastAllocated changes with each allocation, even of a server that is Allocated.
			LastAllocated string `json:"agones.dev/last-allocated"`
		} `json:"annotations"`
	} `json:"object_meta"`
	Status struct {
		State   state  `json:"state"`
		Address string `json:"address"`
		Ports   []port `json:"ports"`
	} `json:"status"`
}

type port struct {
	Name string `json:"name"`
	Port uint16 `json:"port"`
}

// portNames choose among several ports, as the reply gives no protocols. Agones splits a TCPUDP port into NAME-tcp and NAME-udp.
var portNames = []string{"game", "game-udp", "default", "default-udp"}

func (g gameServer) hasAddress() bool { return g.Status.Address != "" && len(g.Status.Ports) > 0 }

func (g gameServer) address() (string, error) {
	ports := g.Status.Ports
	if len(ports) == 1 {
		return g.addressAt(ports[0]), nil
	}
	for _, name := range portNames {
		i := slices.IndexFunc(ports, func(p port) bool { return p.Name == name })
		if i >= 0 {
			return g.addressAt(ports[i]), nil
		}
	}
	return "", fmt.Errorf("the GameServer has the ports %v; name the players' port game, or give --advertise", ports)
}

func (g gameServer) addressAt(p port) string {
	return net.JoinHostPort(g.Status.Address, strconv.Itoa(int(p.Port)))
}
