//go:build !js

package store

import (
	"cmp"
	"database/sql/driver"
	"errors"
	"strings"
)

// connectorFor never repeats a location that may hold a password.
func connectorFor(location string) (driver.Connector, *dialect, error) {
	lower := strings.ToLower(location)
	switch {
	case strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://"):
		connector, err := postgresConnector(location)
		return connector, &postgresDialect, err
	case strings.Contains(lower, "://") || strings.HasPrefix(lower, "postgres:") || strings.HasPrefix(lower, "postgresql:") ||
		strings.Contains(lower, "password=") || strings.Contains(lower, "host="):
		return nil, nil, errors.New("the database must be a file's path, or a URL that starts with postgres://")
	}
	connector, err := sqliteConnector(cmp.Or(location, "chitin.db"))
	return connector, &sqliteDialect, err
}
