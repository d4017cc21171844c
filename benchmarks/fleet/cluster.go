package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const loopback = "127.0.0.1"

func addressOf(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }

// cluster is a game server for each zone, and as many NATS nodes.
type cluster struct {
	nodes     [len(zones)]node
	servers   [len(zones)]*process
	addresses [len(zones)]string // of the servers
}

type clusterConfig struct {
	dir, logs string
	database  string
	lease     time.Duration
	onCrash   func(error)
}

// newCluster starts nothing.
func newCluster(config clusterConfig) (*cluster, error) {
	const count = len(zones)
	ports, err := freePorts(4 * count)
	if err != nil {
		return nil, err
	}
	gamePorts := ports[:count]
	clientPorts := ports[count : 2*count]
	routePorts := ports[2*count : 3*count]
	monitorPorts := ports[3*count:]

	c := &cluster{}
	for i, zone := range zones {
		name := fmt.Sprint("nats", i+1)
		c.nodes[i].monitorPort = monitorPorts[i]
		c.nodes[i].process = config.newProcess(name, "nats", "--name", name, "--routes", natsURLs(routePorts),
			"--port", strconv.Itoa(clientPorts[i]), "--cluster-port", strconv.Itoa(routePorts[i]), "--monitor-port", strconv.Itoa(monitorPorts[i]))
		c.addresses[i] = addressOf(gamePorts[i])
		c.servers[i] = config.newProcess(zone, "server", "--room", zone, "--listen", c.addresses[i],
			"--nats", natsURLs(clientPorts), "--lease", config.lease.String(), "--until-eof")
		c.servers[i].env = []string{"CARAVAN_DATABASE=" + config.database} // as others could read a password in a flag
	}
	return c, nil
}

func (c clusterConfig) newProcess(name, role string, args ...string) *process {
	return &process{
		name: name, role: role, args: append(args, "--dir", filepath.Join(c.dir, name)),
		logPath: filepath.Join(c.logs, name+".log"), onCrash: c.onCrash,
	}
}

func natsURLs(ports []int) string {
	var urls []string
	for _, port := range ports {
		urls = append(urls, "nats://"+addressOf(port))
	}
	return strings.Join(urls, ",")
}

func (c *cluster) killAll() {
	for i := range zones {
		c.servers[i].kill()
		c.nodes[i].kill()
	}
}

// freePorts picks them below those that systems hand out, so that no client's socket takes that of a killed process.
func freePorts(count int) (ports []int, err error) {
	const first, span = 10_000, 10_000
	for range 100 * count {
		port := first + rand.IntN(span)
		err = checkFree(port)
		if err == nil && !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
		if len(ports) == count {
			return ports, nil
		}
	}
	return nil, errors.Join(errors.New("too few ports are free"), err)
}

func checkFree(port int) error {
	stream, err := net.Listen("tcp", addressOf(port))
	if err != nil {
		return err
	}
	packets, err := net.ListenPacket("udp", addressOf(port))
	if err == nil {
		err = packets.Close()
	}
	return errors.Join(err, stream.Close())
}
