package pool

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nats-io/nats.go"

	"github.com/quorum/quorum/internal/textfile"
)

const (
	fileVersion = 1
	maxFileSize = 1 << 20
	fileHead    = "# A pool of Quorum's. Copy this file to each machine, and let nobody else read it.\n"

	// HubHost is the name in a hub's certificate, which so holds at any address.
	HubHost = "hub.quorum.invalid"
)

// File is pool.toml: all that a machine needs to join a pool.
type File struct {
	Path    string `toml:"-"`
	Version int    `toml:"version"`
	// Address is host:port, or several of those with commas between them.
	Address string `toml:"address"`
	// Listen is where the hub listens. A file for a NATS server of the user's has none.
	Listen string `toml:"listen,omitempty"`
	// Secret is a token, or the password of User. Credentials is the path of a NATS credentials file.
	Secret      string `toml:"secret,omitempty"`
	User        string `toml:"user,omitempty"`
	Credentials string `toml:"credentials,omitempty"`
	// Certificate is the hub's, or that of whoever signed it, in PEM. Without one the system's authorities count.
	Certificate string `toml:"certificate,omitempty"`
	// Insecure allows a server without TLS.
	Insecure bool `toml:"insecure,omitempty"`
}

// Load reads a pool's file. One that others may read is made private, and say is told.
func Load(path string, say func(message string)) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, fmt.Errorf("cannot read the pool's file: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return File{}, err
	}
	f, err := parse(data)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	if f.Path = path; f.Secret != "" && isExposed(file) {
		if err := makePrivate(path); err != nil {
			say(fmt.Sprintf("others can read the secret in %s: %v", path, err))
		} else {
			say(fmt.Sprintf("others could read the secret in %s, so now only its owner may", path))
		}
	}
	return f, nil
}

// parse quotes no value in its errors, since any might be the secret.
func parse(data []byte) (f File, err error) {
	if len(data) > maxFileSize {
		return f, fmt.Errorf("is larger than the limit of %d MB", maxFileSize>>20)
	}
	var head struct{ Version int }
	_, err = toml.Decode(textfile.Text(data), &head)
	if syntax, found := errors.AsType[toml.ParseError](err); found {
		return f, fmt.Errorf("line %d is not valid TOML", syntax.Position.Line)
	}
	keys, err := toml.Decode(textfile.Text(data), &f)
	switch {
	case head.Version > fileVersion:
		return f, fmt.Errorf("has version %d, and this Quorum reads up to version %d", head.Version, fileVersion)
	case err != nil:
		return f, err
	case f.Address == "":
		return f, errors.New(`is not a pool's file, as it has no address: "quorum hub" writes one`)
	case len(keys.Undecoded()) > 0:
		return f, fmt.Errorf("has the unknown key %.20q", keys.Undecoded()[0].String())
	case strings.Contains(f.Address, "@"):
		return f, errors.New("has a login in its address: give that as user and secret")
	}
	return f, nil
}

// Save replaces the file whole, with one that only its owner may read.
func (f File) Save() error {
	text, certificate := bytes.NewBufferString(fileHead), f.Certificate
	f.Version, f.Certificate = fileVersion, ""
	if err := toml.NewEncoder(text).Encode(f); err != nil {
		return err
	}
	fmt.Fprintf(text, "certificate = '''\n%s'''\n", certificate) // The encoder would put it on one line.

	draft, err := os.CreateTemp(filepath.Dir(f.Path), filepath.Base(f.Path)+".*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err = makePrivate(draft.Name()); err == nil {
		_, err = text.WriteTo(draft)
	}
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), f.Path)
}

// options are those by which a connection proves itself, and checks the hub.
func (f File) options() ([]nats.Option, error) {
	options := []nats.Option{nats.Token(f.Secret)}
	if f.User != "" {
		options[0] = nats.UserInfo(f.User, f.Secret)
	}
	if path := f.Credentials; path != "" {
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(f.Path), path)
		}
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("%s: cannot read its credentials: %w", f.Path, errors.Unwrap(err))
		}
		options = append(options, nats.UserCredentials(path))
	}
	if f.Insecure {
		return options, nil
	}
	secure := &tls.Config{MinVersion: tls.VersionTLS12}
	if f.Certificate != "" {
		secure.RootCAs = x509.NewCertPool()
		if !secure.RootCAs.AppendCertsFromPEM([]byte(f.Certificate)) {
			return nil, fmt.Errorf("the certificate in %s is damaged: copy that file from the hub again", f.Path)
		}
	}
	if f.Listen != "" {
		secure.ServerName = HubHost
	}
	return append(options, nats.Secure(secure)), nil
}
