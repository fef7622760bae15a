package main

import (
	"bufio"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/testenv"
)

func TestCalibrateCommand(t *testing.T) {
	const (
		weak      = "[[engine]]\nname = 'weak'\nplugin = 'lmr'\nlimit = { depth = 1 }\noptions = { Hash = 1 }\n"
		strong    = "[[engine]]\nname = 'strong'\nplugin = 'lmr'\nstandby = true\nlimit = { depth = 4 }\noptions = { Hash = 1 }\n"
		calibrate = "calibrate --budget 1s --movetime 500 --concurrency 1 --out tuned.toml"
	)
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("one.toml", weak)
	f.write("engines.toml", weak+strong)
	f.run("calibrate", exitUsage, "--out")
	f.run("calibrate --out tuned.toml --budget 0s", exitUsage, "--budget is from")
	f.run("calibrate --out engines.toml", exitUsage, "already exists")
	f.run("calibrate --out tuned.toml --config one.toml", exitFailure, "nothing to calibrate")

	f.run("calibrate --force --out "+f.quorum, exitUsage, "same file")
	f.write("blocked.games", "notes")
	f.run("calibrate --out blocked", exitFailure, "blocked.games")
	for options, complaint := range badOptions {
		f.write("bad.toml", weak+"[[engine]]\nplugin = 'lmr'\nstandby = true\noptions = { "+options+" }")
		f.run("calibrate --config bad.toml --out tuned.toml", exitFailure, complaint)
	}

	killed := f.command(calibrate)
	progress, err := killed.StderrPipe()
	f.must(err)
	f.must(killed.Start())
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if strings.Contains(lines.Text(), "policy") {
			break
		}
	}
	f.run(calibrate, exitFailure, "another calibration is writing")
	f.must(killed.Process.Kill())
	_ = killed.Wait()

	findings := f.run(calibrate, 0, "Wrote tuned.toml")
	f.wantAll(findings, "weak and strong", "cross", "fresh games", "more, it scored", "of CPU a move", "strong alone is the better choice")
	if again := f.run(calibrate, 0, "Wrote tuned.toml"); again != findings {
		t.Errorf("a finished calibration gives\n%s\nand then\n%s", findings, again)
	}
	tuned, err := config.Load(filepath.Join(f.dir, "tuned.toml"))
	f.must(err)
	if tuned.Master != "strong" || tuned.Engines[1].Standby || tuned.Engines[0].Weight >= 1 || tuned.Engines[1].Scale.Lead == 0 || *tuned.Engines[1].Limit.Depth != 4 {
		t.Errorf("wrote %s", f.read("tuned.toml"))
	}

	f.write("tuned.toml", "# edited")
	f.run(calibrate, exitUsage, "already exists")
}
