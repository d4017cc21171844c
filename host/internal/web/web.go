// Package web serves HTTP with the limits that a public port needs.
package web

import (
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

const maxConnections = 1024

// Serve answers on a listener until stop is called.
func Serve(listener net.Listener, handler http.Handler, log *slog.Logger) (stop func() error) {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 16 << 10,
		ReadTimeout: 5 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 30 * time.Second,
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = server.Serve(netutil.LimitListener(listener, maxConnections)) // it ends only when it is closed
	}()
	return func() error {
		err := server.Close()
		<-done
		return err
	}
}
