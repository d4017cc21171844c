//go:build !js

package host

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
	"github.com/chitin-ecs/chitin/netsync/webnet"
)

func (s *Server) openSockets() error {
	config := quicnet.ListenConfig{Identity: s.identity, Accept: s.acceptRemote, Answer: s.newAnswerer()}
	if s.config.Web.Listen != "" {
		web, err := s.listenForBrowsers()
		if err != nil {
			return err
		}
		s.closers = append(s.closers, web.Close)
		s.tcp = web.Addr()
		s.webURL = web.URL()
		config.HTTP3 = web
	} else if !reflect.ValueOf(s.config.Web).IsZero() {
		return errors.New("the settings for browsers need an address to serve them on, as in --web 127.0.0.1:8080")
	}
	if s.config.Listen == "" {
		return nil
	}
	listener, err := quicnet.Listen(join.WithPort(s.config.Listen, s.game.Port), config)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, listener.Close)
	s.udp = listener.Addr()
	s.address = advertised(s.config.Advertise, s.udp.(*net.UDPAddr))
	return nil
}

func advertised(given string, listening *net.UDPAddr) string {
	switch {
	case given != "":
		return join.WithPort(given, listening.Port)
	case listening.IP.IsUnspecified():
		return ""
	}
	return listening.String()
}

func (s *Server) listenForBrowsers() (*webnet.Listener, error) {
	web := s.config.Web
	for _, private := range []string{s.config.Dir, s.config.Database, s.config.Journals, s.config.Demo, web.KeyFile} {
		if web.Root != "" && private != "" && !strings.Contains(private, "://") && isWithin(private, web.Root) {
			return nil, fmt.Errorf("%s is inside the page's folder, where anyone could download it", private)
		}
	}
	return webnet.Listen(web.Listen, webnet.ListenConfig{
		Identity: s.identity, Accept: s.acceptRemote, Log: s.log, Advertise: s.config.Advertise,
		Root: web.Root, URL: web.URL, Origins: web.Origins, BehindProxy: web.BehindProxy, CertFile: web.CertFile, KeyFile: web.KeyFile,
	})
}

// isWithin reports whether a path, which need not exist yet, is a folder or lies below it.
func isWithin(path, folder string) bool {
	outer, folderErr := os.Stat(folder)
	path, err := filepath.Abs(path)
	if folderErr != nil || err != nil {
		return false
	}
	for ; ; path = filepath.Dir(path) {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}
