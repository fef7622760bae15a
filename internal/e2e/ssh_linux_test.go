package e2e

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// sshServer gives each connection on a loopback port to an sshd of its own, through a relay
// that the test can cut.
type sshServer struct {
	clientArgs []string
	relays     chan net.Conn
}

func startSSHServer(t *testing.T) *sshServer {
	t.Helper()
	sshd, keygen, dir := testenv.Program(t, "sshd"), testenv.Program(t, "ssh-keygen"), t.TempDir()
	hostKey, userKey := filepath.Join(dir, "host"), filepath.Join(dir, "user")
	for _, key := range []string{hostKey, userKey} {
		check(t, exec.Command(keygen, "-q", "-t", "ed25519", "-N", "", "-f", key).Run())
	}
	if os.Geteuid() == 0 {
		check(t, os.MkdirAll("/run/sshd", 0o755)) // An sshd run by root insists on it.
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	config := writeFile(t, "sshd_config", fmt.Sprintf("HostKey %s\nAuthorizedKeysFile %s.pub\nStrictModes no\nUsePAM yes\nPasswordAuthentication no\n", hostKey, userKey))
	known := writeFile(t, "known_hosts", fmt.Sprintf("[127.0.0.1]:%s %s", port, readFile(t, hostKey+".pub")))

	server := &sshServer{
		clientArgs: []string{"-F", "none", "-T", "-p", port, "-i", userKey, "-o", "BatchMode=yes", "-o", "UserKnownHostsFile=" + known, "127.0.0.1"},
		relays:     make(chan net.Conn, 16),
	}
	var sessions sync.WaitGroup
	sessions.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			server.relays <- conn
			sessions.Go(func() {
				defer conn.Close()
				cmd := exec.CommandContext(t.Context(), sshd, "-i", "-f", config)
				cmd.Stdin, cmd.Stdout = struct{ io.Reader }{conn}, struct{ io.Writer }{conn}
				_ = cmd.Run()
			})
		}
	})
	t.Cleanup(func() {
		check(t, listener.Close())
		sessions.Wait()
	})
	return server
}

func TestAMemberOverSSHSurvivesACutConnection(t *testing.T) {
	server := startSSHServer(t)
	g := committee(t, "policy = 'master'"+
		member("remote", testenv.Program(t, "ssh"), append(server.clientArgs, quorum, "lmr")...)+
		member("local", puppet, "-move=h2h4"))
	remoteDecides := func() bool {
		move, shown := g.search("startpos", "depth 3")
		return move != "h2h4" && !strings.Contains(shown, "remote abstains")
	}
	if !remoteDecides() {
		t.Fatal("the remote member did not vote")
	}

	g.ask("go infinite", "info depth")
	if err := (<-server.relays).Close(); err != nil && !errors.Is(err, net.ErrClosed) {
		t.Fatal(err)
	}
	contains(t, g.until("info string remote"), "abstains until it has restarted")
	contains(t, g.ask("stop", "bestmove"), "bestmove h2h4")
	eventually(t, "the remote member votes again", remoteDecides)
}
