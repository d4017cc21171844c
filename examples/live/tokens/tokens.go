// Package tokens signs and checks JSON Web Tokens. A web site that knows its players signs
// them, and a game server needs only the public key to check one.
package tokens

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/chitin-ecs/chitin/netsync"
)

// audience keeps a token that the site signed for something else from being used here.
const audience = "live.example.com"

// Sign returns a token for an account.
func Sign(site ed25519.PrivateKey, account string, expires time.Time) (string, error) {
	claims := jwt.RegisteredClaims{Subject: account, Audience: jwt.ClaimStrings{audience}, ExpiresAt: jwt.NewNumericDate(expires)}
	return jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims).SignedString(site)
}

// Check returns a function for [netsync.ServerConfig.Login].
func Check(site ed25519.PublicKey) func(context.Context, netsync.Login) (netsync.Account, error) {
	parser := jwt.NewParser(
		jwt.WithValidMethods([]string{jwt.SigningMethodEdDSA.Alg()}),
		jwt.WithAudience(audience),
		jwt.WithExpirationRequired(),
	)
	key := func(*jwt.Token) (any, error) { return site, nil }
	return func(_ context.Context, login netsync.Login) (netsync.Account, error) {
		var claims jwt.RegisteredClaims
		_, err := parser.ParseWithClaims(login.Token, &claims, key)
		if errors.Is(err, jwt.ErrTokenExpired) {
			return netsync.Account{}, netsync.Refusal("your login has expired")
		}
		if err != nil {
			return netsync.Account{}, fmt.Errorf("%w: %w", netsync.Refusal("your login is not valid"), err)
		}
		return netsync.Account{ID: claims.Subject}, nil
	}
}
