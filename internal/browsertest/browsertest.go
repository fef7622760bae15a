// Package browsertest tries web pages in real browsers, as a user would.
//
// A Go test writes the pages, and names a script that clicks through them with the help of driver.js.
// The browsers and npm packages come from ".ci/web install".
package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
)

// closingTime is how long a script that was interrupted gets to close its browser.
const closingTime = 10 * time.Second

// Run saves pages under their file names, and has the script test them in each browser.
// A page that the test serves is named by its address.
func Run(t *testing.T, script string, pages map[string][]byte, served ...string) {
	t.Helper()
	node := testenv.Program(t, "node")
	if exec.CommandContext(t.Context(), node, "--eval", `require.resolve("puppeteer-core")`).Run() != nil {
		testenv.Missing(t, "puppeteer-core is not installed: run .ci/web install")
	}
	dir := t.TempDir()
	for name, page := range pages {
		if err := os.WriteFile(filepath.Join(dir, name), page, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, browser := range []string{"chromium", "firefox-esr"} {
		t.Run(browser, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), node, append([]string{script, testenv.Program(t, browser), dir}, served...)...)
			cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
			cmd.WaitDelay = closingTime
			out, err := cmd.CombinedOutput()
			t.Logf("%s", out)
			if err != nil {
				t.Errorf("%s: %v", script, err)
			}
		})
	}
}
