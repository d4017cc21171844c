package host

import "errors"

func (s *Server) openSockets() error {
	if s.config.Listen != "" || s.config.Web.Listen != "" {
		return errors.New("a page cannot serve other players")
	}
	return nil
}
