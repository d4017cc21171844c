package tokens

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/chitin-ecs/chitin/netsync"
)

func TestOnlyTheSitesFreshTokensForThisGameAreAccepted(t *testing.T) {
	site := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	stranger := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{2}, ed25519.SeedSize))
	public := site.Public().(ed25519.PublicKey)
	must := func(token string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return token
	}
	soon := time.Now().Add(time.Hour)
	good := jwt.MapClaims{"sub": "ann", "aud": audience, "exp": soon.Unix()}
	signed := func(claims jwt.MapClaims) string {
		return must(jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims).SignedString(site))
	}
	check := Check(public)
	for _, token := range []string{must(Sign(site, "ann", soon)), signed(good)} {
		if account, err := check(t.Context(), netsync.Login{Token: token}); err != nil || account.ID != "ann" {
			t.Errorf("a good token gives %v, %v", account, err)
		}
	}

	for name, token := range map[string]string{
		"empty":             "",
		"expired":           must(Sign(site, "ann", time.Now().Add(-time.Minute))),
		"another signer":    must(Sign(stranger, "ann", soon)),
		"no expiry":         signed(jwt.MapClaims{"sub": "ann", "aud": audience}),
		"no audience":       signed(jwt.MapClaims{"sub": "ann", "exp": soon.Unix()}),
		"another audience":  signed(jwt.MapClaims{"sub": "ann", "aud": "shop", "exp": soon.Unix()}),
		"unsigned":          must(jwt.NewWithClaims(jwt.SigningMethodNone, good).SignedString(jwt.UnsafeAllowNoneSignatureType)),
		"another algorithm": must(jwt.NewWithClaims(jwt.SigningMethodHS256, good).SignedString([]byte(public))),
	} {
		want := netsync.Refusal("your login is not valid")
		if name == "expired" {
			want = "your login has expired"
		}
		if _, err := check(t.Context(), netsync.Login{Token: token}); !errors.Is(err, want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
