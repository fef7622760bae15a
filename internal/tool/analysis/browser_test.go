//go:build unix

package analysis_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// browser drives a tab of headless Chromium, offline, over the DevTools protocol's pipes.
type browser struct {
	*testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	calls    int
	// events counts what the tab has announced, by method.
	events map[string]int
}

type params map[string]any

func newBrowser(t *testing.T) *browser {
	t.Helper()
	b := &browser{T: t, events: map[string]int{}}
	chromium := testenv.Program(t, "chromium")
	// Not t.TempDir, which fails the test if a dying helper process still writes there.
	profile, err := os.MkdirTemp("", "chromium")
	b.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	cmd := exec.Command(chromium, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile,
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // It does not start as root otherwise.
	}
	itsInput, commands, err := os.Pipe()
	b.must(err)
	replies, itsOutput, err := os.Pipe()
	b.must(err)
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{itsInput, itsOutput}, &syscall.SysProcAttr{Setpgid: true}
	b.must(cmd.Start())
	b.must(itsOutput.Close())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	})
	b.commands, b.replies = commands, bufio.NewReader(replies)

	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", params{}, nil)
	}
	b.call("Network.emulateNetworkConditions", params{"offline": true, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0}, nil)
	return b
}

func (b *browser) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

type message struct {
	ID            int
	Method        string
	Result, Error json.RawMessage
}

func (b *browser) receive() (m message) {
	b.Helper()
	text, err := b.replies.ReadBytes(0)
	b.must(err)
	b.must(json.Unmarshal(text[:len(text)-1], &m))
	b.events[m.Method]++
	return m
}

func (b *browser) call(method string, arguments params, result any) {
	b.Helper()
	b.calls++
	text, err := json.Marshal(params{"id": b.calls, "method": method, "params": arguments, "sessionId": b.session})
	b.must(err)
	_, err = b.commands.Write(append(text, 0))
	b.must(err)
	reply := b.receive()
	for reply.ID != b.calls {
		reply = b.receive()
	}
	if reply.Error != nil {
		b.Fatalf("%s: %s", method, reply.Error)
	}
	if result != nil {
		b.must(json.Unmarshal(reply.Result, result))
	}
}

func (b *browser) open(page []byte) {
	b.Helper()
	const loaded = "Page.loadEventFired"
	path := filepath.Join(b.TempDir(), "page.html")
	b.must(os.WriteFile(path, page, 0o600))
	clear(b.events)
	b.call("Page.navigate", params{"url": "file://" + path}, nil)
	for b.events[loaded] == 0 {
		b.receive()
	}
}

func (b *browser) press(keys ...string) {
	b.Helper()
	for _, key := range keys {
		b.call("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key}, nil)
	}
}

// expect checks the value of a JavaScript expression, in which all(selector) lists elements.
func (b *browser) expect(expression, want string) {
	b.Helper()
	var reply struct {
		Result struct{ Value, Description string }
	}
	b.call("Runtime.evaluate", params{"expression": "(all => String(" + expression + "))(s => [...document.querySelectorAll(s)])"}, &reply)
	if reply.Result.Value != want {
		b.Errorf("%s is %q, want %q %s", expression, reply.Result.Value, want, reply.Result.Description)
	}
}
