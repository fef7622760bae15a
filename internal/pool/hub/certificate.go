package hub

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/pool"
)

// newFile makes up a pool's secret and certificate. The certificate holds whatever a machine's clock says.
func newFile(path string) (pool.File, error) {
	file := pool.File{Path: path, Secret: rand.Text() + rand.Text()}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: pool.HubHost}, DNSNames: []string{pool.HubHost},
		NotBefore: time.Unix(0, 0), NotAfter: time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC),
	}
	key := keyOf(file.Secret)
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	file.Certificate = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	return file, err
}

// keyOf derives the hub's private key from the secret, so that the one file is all there is to keep.
func keyOf(secret string) ed25519.PrivateKey {
	seed := hmac.New(sha256.New, []byte(secret))
	seed.Write([]byte(pool.HubHost))
	return ed25519.NewKeyFromSeed(seed.Sum(nil))
}

// certificateOf returns the file's certificate with its key.
func certificateOf(file pool.File) (tls.Certificate, error) {
	key, err := x509.MarshalPKCS8PrivateKey(keyOf(file.Secret))
	if err != nil {
		return tls.Certificate{}, err
	}
	certificate, err := tls.X509KeyPair([]byte(file.Certificate), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	if err != nil {
		return certificate, fmt.Errorf("the secret and the certificate in %s do not belong together: delete the file, and the hub writes a new one", file.Path)
	}
	return certificate, nil
}
