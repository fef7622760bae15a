package proxy

import (
	"path/filepath"
	"sync"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/proof"
)

// tables are the committee's endgame tables, which Close may unmap at any moment.
type tables struct {
	mu   sync.Mutex
	open *syzygy.Tables // nil if there are none
}

func (t *tables) replace(next *syzygy.Tables) {
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = t.open.Close() // They were only read.
	t.open = next
}

// tableFolders are the GUI's folders of endgame tables, or else the config's.
func (c *Committee) tableFolders() []string {
	if path := c.options.SyzygyPath(); path != "" {
		return filepath.SplitList(path)
	}
	return c.config.Syzygy
}

func (c *Committee) openTables() {
	folders := c.tableFolders()
	if len(folders) == 0 || c.config.Rules != config.Chess {
		c.tables.replace(nil)
		return
	}
	opened, faults := syzygy.Open(folders)
	c.tables.replace(opened)
	c.sayAll(faults)
}

// prove finds what is certain in a position, and names any table that turns out to be damaged.
func (c *Committee) prove(root *position.Root) *proof.Proof {
	c.tables.mu.Lock()
	defer c.tables.mu.Unlock()
	proved := proof.New(root, c.tables.open)
	c.sayAll(c.tables.open.Faults())
	return proved
}

func (c *Committee) sayAll(faults []error) {
	for _, fault := range faults {
		c.env.say("%v", fault)
	}
}
