package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/quorum/quorum/plugins/internal/wire"
)

const (
	// handshakePatience is how long a plugin may take to print its address.
	handshakePatience = 20 * time.Second
	// maxEvent is the size of a plugin's largest message, in bytes. go-plugin would allow 2 GB.
	maxEvent = 4 << 20
	// maxTempDir is the longest temporary folder that leaves room for a socket's name below it.
	maxTempDir = 60
)

// connection is a plugin's process and the gRPC connection to it, on which each member has a stream.
//
// It is go-plugin's runner too. The stock runner would give the plugin the host's standard
// input, where the GUI's commands arrive, and would leave it running if the host were killed.
type connection struct {
	command   Command
	process   *process
	socketDir string
	handshake io.ReadCloser // the only line of its output that go-plugin sees
	client    *plugin.Client
	engine    wire.EngineClient
	ledger    ledger
	closing   sync.Once
	abandon   func() bool // undoes the tie between the process and the context of its start
	startCtx  context.Context

	shookHands bool // the reading goroutine's until the process has exited
}

func connect(ctx context.Context, command Command) (*connection, error) {
	c := &connection{command: command, startCtx: ctx}
	c.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		Plugins:          wire.PluginSet(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		RunnerFunc:       c.prepare,
		SkipHostEnv:      true,
		StartTimeout:     handshakePatience,
		Logger:           hclog.NewNullLogger(),
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketParent()},
		// On Windows a plugin listens on loopback TCP, which any local process can reach.
		AutoMTLS:        runtime.GOOS == "windows",
		GRPCDialOptions: []grpc.DialOption{grpc.WithStaticStreamWindowSize(wire.WindowSize), grpc.WithStaticConnWindowSize(wire.WindowSize)},
		SyncStdout:      complaints{c},
		SyncStderr:      complaints{c},
	})
	err := c.dial()
	if c.socketDir != "" {
		// The connection needs the socket's name no longer, and so nothing can be left behind.
		_ = os.RemoveAll(c.socketDir)
	}
	if c.process == nil {
		return nil, err
	}
	if !c.abandon() {
		err = context.Cause(ctx)
	}
	if err != nil {
		defer c.close()
		return nil, c.explain(err)
	}
	return c, nil
}

func (c *connection) dial() error {
	protocol, err := c.client.Client()
	if err != nil {
		return err
	}
	dispensed, err := protocol.Dispense(wire.PluginName)
	if err != nil {
		return err
	}
	client, ok := dispensed.(wire.EngineClient)
	if !ok {
		return fmt.Errorf("unexpected client %T", dispensed)
	}
	c.engine, c.ledger.total = client, c.process.CPU
	return nil
}

// close ends the process first: go-plugin would wait for a frozen plugin for ever.
func (c *connection) close() {
	c.closing.Do(func() {
		c.process.close("")
		c.client.Kill()
	})
}

// socketParent returns a folder for the socket's private folder. TMPDIR may be missing or too long.
func socketParent() string {
	dir := os.TempDir()
	if info, err := os.Stat(dir); runtime.GOOS != "windows" && (err != nil || !info.IsDir() || len(dir) > maxTempDir) {
		return "/tmp"
	}
	return dir
}

// complaints takes what a plugin prints once go-plugin has redirected its output.
type complaints struct{ *connection }

func (c complaints) Write(text []byte) (int, error) {
	c.process.trace(Stderr, string(text))
	return len(text), nil
}

func (c *connection) prepare(_ hclog.Logger, template *exec.Cmd, socketDir string) (runner.Runner, error) {
	c.command.Env = slices.Concat(c.command.Env, template.Env)
	c.socketDir = socketDir
	return c, nil
}

// Start implements runner.Runner.
func (c *connection) Start(context.Context) (err error) {
	var handshake io.WriteCloser
	c.handshake, handshake = io.Pipe()
	if c.process, err = startProcess(c.command, func(p *process) { c.read(p, handshake) }); err != nil {
		return err
	}
	c.abandon = context.AfterFunc(c.startCtx, func() { c.process.kill(errStopped) })
	// A plugin ignores this, and a UCI engine that was listed as one gives itself away at once.
	_, _ = c.process.stdin.WriteString("uci\n")
	return nil
}

var errStopped = errors.New("was stopped")

// Wait implements runner.Runner.
func (c *connection) Wait(context.Context) error {
	<-c.process.exited
	return nil
}

// Kill implements runner.Runner.
func (c *connection) Kill(context.Context) error {
	_ = c.process.awaitExit(errStopped)
	return nil
}

// Stdout implements runner.Runner.
func (c *connection) Stdout() io.ReadCloser { return c.handshake }

// Stderr implements runner.Runner. The process reads the real one itself.
func (*connection) Stderr() io.ReadCloser { return io.NopCloser(strings.NewReader("")) }

// Name implements runner.Runner.
func (c *connection) Name() string { return c.command.Path }

// ID implements runner.Runner.
func (c *connection) ID() string {
	if c.process == nil {
		return ""
	}
	return strconv.Itoa(c.process.cmd.Process.Pid)
}

// Diagnose implements runner.Runner.
func (*connection) Diagnose(context.Context) string { return "" }

// PluginToHost implements runner.Runner.
func (*connection) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

// HostToPlugin implements runner.Runner.
func (*connection) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
