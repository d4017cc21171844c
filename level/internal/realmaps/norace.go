//go:build !race

package realmaps

const race = false
