package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// browser is one tab of Chromium, driven over the pipes of its DevTools protocol.
type browser struct {
	t        *testing.T
	requests *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
}

func pipe(t *testing.T) (read, write *os.File) {
	read, write, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { read.Close(); write.Close() })
	return read, write
}

func newBrowser(t *testing.T) *browser {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("PLANFUZZ_REQUIRE_BROWSER") == "" {
		t.Skip("chromium is not installed")
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--remote-debugging-pipe",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	itsInput, requests := pipe(t)
	replies, itsOutput := pipe(t)
	cmd := exec.Command(chromium, args...)
	cmd.ExtraFiles = []*os.File{itsInput, itsOutput}
	if err := cmd.Start(); err != nil {
		t.Fatal("chromium: ", err)
	}
	itsOutput.Close()
	t.Cleanup(func() {
		requests.Close() // which ends it
		if err := cmd.Wait(); err != nil {
			t.Log("chromium: ", err)
		}
	})
	b := &browser{t: t, requests: requests, replies: bufio.NewReader(replies)}
	b.call("Browser.grantPermissions", `{"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}`)
	tab := b.call("Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", `{"targetId": %q, "flatten": true}`, tab).SessionID
	b.call("Page.enable", "{}")
	b.call("Emulation.setFocusEmulationEnabled", `{"enabled": true}`)
	return b
}

type result struct {
	TargetID, SessionID string
	Result              struct{ Value any }
	ExceptionDetails    any
}

type message struct {
	ID     int
	Method string
	Result result
	Error  any
}

func (b *browser) await(wanted func(message) bool) message {
	b.t.Helper()
	for {
		var m message
		data, err := b.replies.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(data[:len(data)-1], &m)
		}
		if err != nil || m.Error != nil || m.Result.ExceptionDetails != nil {
			b.t.Fatalf("chromium: %v in %s", err, data)
		}
		if wanted(m) {
			return m
		}
	}
}

func (b *browser) send(method, params string, args ...any) {
	b.lastID++
	request := fmt.Sprintf(`{"id": %d, "sessionId": %q, "method": %q, "params": %s}`,
		b.lastID, b.session, method, fmt.Sprintf(params, args...))
	if _, err := b.requests.WriteString(request + "\x00"); err != nil {
		b.t.Fatal("chromium: ", err)
	}
}

func (b *browser) call(method, params string, args ...any) result {
	b.t.Helper()
	b.send(method, params, args...)
	return b.await(func(m message) bool { return m.ID == b.lastID }).Result
}

func (b *browser) open(path string) {
	b.send("Page.navigate", `{"url": %q}`, "file://"+path)
	b.await(func(m message) bool { return m.Method == "Page.loadEventFired" })
}

// eval runs the body of an async function, as a user's gesture, and returns its value as text.
func (b *browser) eval(body string) string {
	b.t.Helper()
	const all = "const all = (selector) => [...document.querySelectorAll(selector)];"
	r := b.call("Runtime.evaluate", `{"expression": %q, "awaitPromise": true, "userGesture": true}`,
		"(async () => {"+all+body+"})()")
	return fmt.Sprint(r.Result.Value)
}

func TestInChromium(t *testing.T) {
	folder, state := sample(t)
	render(t, folder, state)
	b := newBrowser(t)
	b.open(folder.Path("report.html"))
	checkPage(t, b.eval(`return document.documentElement.outerHTML`))

	const crash, wrong = "Internal error: no such key", "push loses a row with a LEFT JOIN and " + hostile
	for _, tt := range []struct{ verdict, step, want string }{
		{"crash", "", crash + ";" + crash},
		{"", "push", wrong + ";" + wrong},
		{"crash", "push", ""},
		{"", "", strings.Join([]string{wrong, crash, wrong, crash}, ";")},
	} {
		got := b.eval(fmt.Sprintf(`
			const [verdict, step] = all("select");
			[verdict.value, step.value] = [%q, %q];
			step.dispatchEvent(new Event("change", {bubbles: true}));
			return all("#findings a, h3").filter((e) => e.checkVisibility()).map((e) => e.textContent).join(";")`,
			tt.verdict, tt.step))
		if got != tt.want {
			t.Errorf("the filters %q and %q show %q, want %q", tt.verdict, tt.step, got, tt.want)
		}
	}

	r, err := New(folder, state)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{r.Findings[0].SQL, r.Findings[0].Command} {
		got := b.eval(fmt.Sprintf(`
			const button = all("button")[%d];
			button.click();
			while (button.textContent === "Copy") await new Promise((done) => setTimeout(done, 10));
			return navigator.clipboard.readText()`, i))
		if got != want {
			t.Errorf("button %d copies %q, want %q", i, got, want)
		}
	}

	for _, width := range []int{1280, 380} {
		b.call("Emulation.setDeviceMetricsOverride",
			`{"width": %d, "height": 800, "deviceScaleFactor": 1, "mobile": false}`, width)
		clipped := b.eval(`return all("html, pre.sql").
			filter((e) => e.scrollWidth > e.clientWidth || e.matches("pre") && e.scrollHeight > e.clientHeight).
			map((e) => e.tagName).join()`)
		if clipped != "" {
			t.Errorf("at a width of %d, these do not fit: %s", width, clipped)
		}
	}
}
