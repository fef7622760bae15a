package pool_test

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/hub"
	"github.com/quorum/quorum/internal/pool/pooltest"
)

func silent(string) {}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "pool.toml")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// usersServer starts a NATS server as a user might, with a password and no TLS, and returns a client for it.
func usersServer(t *testing.T, name string) pool.Client {
	password := rand.Text()
	s, err := server.NewServer(&server.Options{
		ServerName: name, Host: "127.0.0.1", Port: server.RANDOM_PORT, Username: "tal", Password: password,
		JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true,
	})
	must(t, err)
	s.Start()
	t.Cleanup(s.Shutdown)
	s.ReadyForConnections(time.Minute)
	file, err := pool.Load(write(t, "address = '"+s.Addr().String()+"'\nuser = 'tal'\nsecret = '"+password+"'\ninsecure = true"), silent)
	must(t, err)
	return pool.Client{File: file, Say: silent, Beat: pooltest.Beat}
}

func TestAWrongSecretOrCertificateIsRefused(t *testing.T) {
	t.Parallel()
	rig, other := pooltest.Start(t), pooltest.Start(t)
	for want, change := range map[string]func(*pool.File){
		"refuses the secret":     func(f *pool.File) { f.Secret = other.File.Secret },
		"has a certificate that": func(f *pool.File) { f.Certificate = other.File.Certificate },
		"does not trust":         func(f *pool.File) { f.Certificate = "" },
		"is damaged":             func(f *pool.File) { f.Certificate = "?" },
	} {
		client := rig.Client
		change(&client.File)
		_, err := client.Await(t.Context())
		if wantError(t, err, want, rig.File.Path); err != nil && strings.Contains(err.Error(), client.File.Secret) {
			t.Errorf("%q shows the secret", want)
		}
	}
}

func TestAServerOfTheUsersOwn(t *testing.T) {
	t.Parallel()
	client := usersServer(t, "any")
	joined, err := client.Join()
	must(t, err)
	t.Cleanup(joined.Close)
	workThrough(t, joined, "only", double)
	askLater(t, begin(t, joined))("only")

	client.File.Insecure = false
	_, err = client.Join()
	wantError(t, err, "does not use TLS")
	_, err = hub.Start(client.File.Path, "127.0.0.1:0", silent)
	wantError(t, err, "needs no hub")
}

func TestOtherVersionsAreNamed(t *testing.T) {
	t.Parallel()
	_, err := usersServer(t, pool.HubName+"77").Await(t.Context())
	wantError(t, err, "the hub speaks version 77", "this Quorum version "+pool.Protocol)

	client := usersServer(t, "any")
	joined, err := client.Join()
	must(t, err)
	t.Cleanup(joined.Close)
	workThrough(t, joined, "old", double)
	newer, err := nats.Connect(client.File.Address, nats.UserInfo(client.File.User, client.File.Secret))
	must(t, err)
	defer newer.Close()
	var answer *nats.Msg
	for answer == nil { // The worker may not be listening yet.
		answer, _ = newer.RequestMsg(&nats.Msg{Subject: "quorum.tasks", Header: nats.Header{"Quorum-Protocol": {"77"}}}, time.Second)
	}
	if want := "the command speaks version 77 of the pool's protocol, and this worker version " + pool.Protocol; !strings.Contains(string(answer.Data), want) {
		t.Errorf("the worker said %s", answer.Data)
	}
}

func TestTheHubKeepsItsFile(t *testing.T) {
	t.Parallel()
	rig := pooltest.Start(t)
	rig.RestartHub()
	file, err := pool.Load(rig.File.Path, func(message string) { t.Error(message) })
	must(t, err)
	if file.Version = 0; file != rig.File || !strings.HasPrefix(file.Address, "127.0.0.1:") {
		t.Errorf("the file has changed, and has the address %s", file.Address)
	}
	_, err = hub.Start(rig.File.Path, "", silent)
	wantError(t, err, "is a hub running already?")
}

func TestAFileOfVersion1OpensAndIsMadePrivate(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/v1.toml")
	must(t, err)
	path, said := write(t, "\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")), ""
	must(t, os.Chmod(path, 0o644))
	running, err := hub.Start(path, "127.0.0.1:0", func(message string) { said = message })
	must(t, err)
	defer running.Close()
	joined, err := pool.Client{File: running.File, Say: silent}.Join()
	must(t, err)
	joined.Close()
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 || !strings.Contains(said, "now only its owner may") {
		t.Errorf("its mode is %v, and the user was told %q", info.Mode(), said)
	}
}

func TestBadFilesAreNamedWithoutTheirSecret(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"address = 'a:1'\nsecret = hush":     "line 2 is not valid TOML",
		"address = 'a:1'\nsecret = ['hush']": "secret",
		"address = 'a:1'\nsecrte = 'hush'":   `the unknown key "secrte"`,
		"address = 'tal:hush@a:1'":           "has a login in its address",
		"version = 2\naddress = ['a:1']":     "has version 2",
		"[[engine]]\nplugin = 'lmr'":         "is not a pool's file",
	} {
		path := write(t, text)
		_, err := hub.Start(path, "127.0.0.1:0", silent)
		if wantError(t, err, want, path); err != nil && strings.Contains(err.Error(), "hush") {
			t.Errorf("%v shows the secret", err)
		}
		if now, _ := os.ReadFile(path); string(now) != text {
			t.Errorf("%q was changed", text)
		}
	}
}
