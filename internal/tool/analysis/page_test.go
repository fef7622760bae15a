//go:build unix

package analysis_test

import (
	"strings"
	"testing"
)

func TestPageInABrowser(t *testing.T) {
	const (
		name     = `</script><img src=x onerror='document.body.remove()'>`
		comment  = `<b>bold</b> <!-- & </script>`
		decision = "all('#decision')[0].textContent"
	)
	foolsMate := `[White "` + name + `"] [Black "B"] 1. f3 {` + comment + "} e5 2. g4 Qh4# 0-1\n\n"
	b := newBrowser(t)
	b.open(mustAnalyse(t, &pair{}, foolsMate+strings.Repeat("1. e4 e5 2. Nf3 *\n\n", 99)).page.Bytes())

	b.expect("all('option').length", "100")
	b.expect("all('option')[0].textContent", "1. "+name+" – B, 0-1")
	b.expect(decision, "1. Quorum plays a3")
	b.expect("all('#board use').length", "32")
	b.expect("all('.arrow title').map(e => e.textContent)", "first: a3,last: h4")
	b.expect("all('.curve').map(e => e.getAttribute('d').split('L').length)", "4,4")

	b.press("ArrowRight")
	b.expect(decision, "1... Quorum plays a5")
	b.expect("all('[data-square=f3]')[0].getAttribute('href')", "#piece-p")
	b.expect("all('#comment')[0].textContent", comment)
	b.expect("all('img, #comment *').length", "0")

	b.press("End", "ArrowRight")
	b.expect(decision, "3. No vote")
	b.expect("all('[data-square=h4]')[0].getAttribute('x')", "700")
	b.press("f")
	b.expect("all('[data-square=h4]')[0].getAttribute('x')", "0")

	b.press("Home", "d")
	b.expect("all('#moments b').map(e => e.textContent)", "2...,2.,1...,1.")
	b.expect(decision, "2... Quorum plays a5")
	b.press("d")
	b.expect(decision, "2. Quorum plays a3")
	b.press("Home")
	b.expect("(all('#moments button')[1].click(), location.hash)", "#1.2")
	b.press("n", "n", "p", "ArrowRight", "ArrowRight", "ArrowLeft")
	b.expect("location.hash", "#2.1")

	b.press("p")
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true}, nil)
	b.expect("document.documentElement.scrollWidth", "360")

	for event, want := range map[string]int{"Network.requestWillBeSent": 1, "Runtime.exceptionThrown": 0, "Log.entryAdded": 0} {
		if b.events[event] != want {
			t.Errorf("%s came %d times, want %d", event, b.events[event], want)
		}
	}
}
