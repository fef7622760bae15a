// Package hub runs a pool's NATS server inside this process, and writes the file by which others join it.
//
// The server keeps its queues in memory, since the commands have all that must last.
package hub

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/quorum/quorum/internal/pool"
)

const (
	// DefaultListen lets no other machine in.
	DefaultListen = "127.0.0.1:4222"

	startLimit = 30 * time.Second
	// maxMemory is the most that the queues may take, in bytes. A job takes about a hundred.
	maxMemory = 256 << 20
	// handshakeLimit is in seconds, and long enough for a machine whose every core is playing.
	handshakeLimit = 10
)

// Hub is a running server.
type Hub struct {
	File pool.File
	// Written says that the file is new or has changed, and Loopback that no other machine can join.
	Written, Loopback bool

	server *server.Server
	// folder stays empty, but JetStream wants one.
	folder string
}

// Start starts the hub of the file at path, which it writes if there is none. Without listen, the hub listens
// where it did last, or else at [DefaultListen]. It must be closed.
func Start(path, listen string, say func(message string)) (_ *Hub, err error) {
	h := &Hub{}
	if h.File, err = pool.Load(path, say); errors.Is(err, fs.ErrNotExist) {
		h.File, err = newFile(path)
	} else if err == nil && h.File.Listen == "" {
		err = fmt.Errorf("%s names a NATS server that is not Quorum's, so it needs no hub", path)
	}
	if err != nil {
		return nil, err
	}
	certificate, err := certificateOf(h.File)
	if err != nil {
		return nil, err
	}
	address, err := choose(cmp.Or(listen, h.File.Listen, DefaultListen), h.File.Listen)
	if err != nil {
		return nil, err
	}
	h.Loopback = address.IP.IsLoopback()
	if err = h.serve(address, certificate); err == nil && address.String() != h.File.Listen {
		h.File.Listen, h.File.Address, h.Written = address.String(), reachedAt(address), true
		err = h.File.Save()
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

// choose returns an address that is free. Port 0 stands for the last one if possible, at which the workers are waiting.
func choose(listen, last string) (*net.TCPAddr, error) {
	address, err := net.ResolveTCPAddr("tcp", listen)
	if err != nil {
		return nil, fmt.Errorf("cannot listen at %q: want HOST:PORT, such as 0.0.0.0:4222 (%w)", listen, err)
	}
	if address.IP == nil {
		address.IP = net.IPv4zero
	}
	ports := []int{address.Port}
	if before, err := net.ResolveTCPAddr("tcp", last); err == nil && address.Port == 0 {
		ports = []int{before.Port, 0}
	}
	for _, address.Port = range ports {
		var trial *net.TCPListener
		if trial, err = net.ListenTCP("tcp", address); err == nil {
			address.Port = trial.Addr().(*net.TCPAddr).Port
			return address, trial.Close()
		}
	}
	return nil, fmt.Errorf("%w; is a hub running already? --listen gives another address", err)
}

// reachedAt lists the addresses by which other machines may reach a listener.
func reachedAt(listener *net.TCPAddr) string {
	if !listener.IP.IsUnspecified() {
		return listener.String()
	}
	var addresses []string
	own, _ := net.InterfaceAddrs() // Without them, this machine can still reach it.
	port := strconv.Itoa(listener.Port)
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() && (network.IP.To4() != nil || listener.IP.To4() == nil) {
			addresses = append(addresses, net.JoinHostPort(network.IP.String(), port))
		}
	}
	return cmp.Or(strings.Join(addresses, ","), net.JoinHostPort("127.0.0.1", port))
}

func (h *Hub) serve(address *net.TCPAddr, certificate tls.Certificate) (err error) {
	if h.folder, err = os.MkdirTemp("", "quorum-hub"); err != nil {
		return err
	}
	h.server, err = server.NewServer(&server.Options{
		ServerName: pool.HubName + pool.Protocol, Host: address.IP.String(), Port: address.Port, NoSigs: true, NoLog: true,
		Authorization: h.File.Secret, AuthTimeout: handshakeLimit, MaxPayload: pool.MaxMessage,
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13}, TLSTimeout: handshakeLimit,
		JetStream: true, JetStreamMaxMemory: maxMemory, StoreDir: h.folder,
	})
	if err != nil {
		return err
	}
	h.server.Start()
	if !h.server.ReadyForConnections(startLimit) {
		return fmt.Errorf("the hub did not start at %s", address)
	}
	return nil
}

// Close stops the server, and drops the work in flight. Commands hand that out again when the hub is back.
func (h *Hub) Close() {
	if h.server != nil {
		h.server.Shutdown()
		h.server.WaitForShutdown()
	}
	_ = os.RemoveAll(h.folder)
}
