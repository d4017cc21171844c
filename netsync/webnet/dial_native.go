//go:build !js

package webnet

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/coder/websocket"
	"github.com/quic-go/webtransport-go"
)

func fetchOffer(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxOfferBytes))
	return data, errors.Join(err, response.Body.Close())
}

func openWebSocket(ctx context.Context, url string) (link, error) {
	socket, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // Dial has closed it
	if err != nil {
		return link{}, err
	}
	return webSocketLink(socket), nil
}

func openWebTransport(ctx context.Context, offered offer) (link, error) {
	transport := &webtransport.Transport{TLSClientConfig: trustIn(offered.Hashes)}
	_, session, err := transport.Dial(ctx, offered.WebTransport, nil) //nolint:bodyclose // it is the session
	if err != nil {
		return link{}, err
	}
	shut := func() { go session.CloseWithError(0, "") } //nolint:errcheck // always nil
	stream, err := session.OpenStreamSync(ctx)
	if err != nil {
		shut()
		return link{}, err
	}
	return newLink(stream, session, shut), nil
}

// trustIn does as a browser does with the hashes of certificates.
func trustIn(hashes [][]byte) *tls.Config {
	if len(hashes) == 0 {
		return nil
	}
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		hash := sha256.Sum256(state.PeerCertificates[0].Raw)
		if !slices.ContainsFunc(hashes, func(offered []byte) bool { return bytes.Equal(offered, hash[:]) }) {
			return errors.New("its certificate is not the one that was offered")
		}
		return nil
	}}
}

func pageOrigin() string { return "" }

func watchPage(func(hidden bool), string, secret) (stop func()) { return func() {} }

// PageAddress returns the web address of the server that the page plays on, or "" outside a browser.
func PageAddress() string { return "" }
