package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// runNode is a NATS node's process. It ends with its input.
func runNode(args []string) error {
	o := &server.Options{
		Host: loopback, HTTPHost: loopback, JetStream: true, NoSigs: true, Logtime: true,
		Cluster: server.ClusterOpts{Name: "fleet", Host: loopback},
	}
	flags := flag.NewFlagSet("nats", flag.ExitOnError)
	flags.StringVar(&o.ServerName, "name", "", "of the node")
	flags.StringVar(&o.StoreDir, "dir", "", "for JetStream")
	flags.IntVar(&o.Port, "port", 0, "for clients")
	flags.IntVar(&o.Cluster.Port, "cluster-port", 0, "for the other nodes")
	flags.IntVar(&o.HTTPPort, "monitor-port", 0, "for its health")
	routes := flags.String("routes", "", "the nodes' URLs, with commas between")
	if err := flags.Parse(args); err != nil {
		return err
	}
	o.Routes = server.RoutesFromStr(*routes)
	node, err := server.NewServer(o)
	if err != nil {
		return err
	}
	node.ConfigureLogger()
	node.Start()
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

// node is a NATS node, as the parent sees it.
type node struct {
	*process
	monitorPort int
}

// isHealthy says that the cluster has a leader, and that the node's streams are current.
func (n node) isHealthy(ctx context.Context) bool {
	_, err := n.get(ctx, "/healthz")
	return err == nil
}

// hasClients reports whether a game server is connected to the node.
func (n node) hasClients(ctx context.Context) bool {
	var status struct{ Connections int }
	body, err := n.get(ctx, "/varz")
	return err == nil && json.Unmarshal(body, &status) == nil && status.Connections > 0
}

// monitorClient uses no proxy, and keeps no connection to a node that may be killed.
var monitorClient = http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 2 * time.Second}

func (n node) get(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addressOf(n.monitorPort)+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := monitorClient.Do(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answers %s", n.name, response.Status)
	}
	return body, errors.Join(err, response.Body.Close())
}
