package main

// localServer returns no address, which in a browser means the page's server.
func localServer(_, _ string) (address string, stop func(), err error) { return "", func() {}, nil }
