// Package browsertest has the tests that play whole games in Chromium.
package browsertest
