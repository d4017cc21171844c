package store

import (
	"database/sql/driver"
	"errors"
)

// connectorFor lets a client that can host a local game build for a browser, which has no database driver.
func connectorFor(string) (driver.Connector, *dialect, error) {
	return nil, nil, errors.New("a browser has no database")
}
