package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
)

// logEvery is how many ticks lie between progress lines in a log.
const logEvery = 30

// progress keeps one live line on a terminal, and writes a line now and then elsewhere.
type progress struct {
	w      io.Writer
	folder *runfolder.Folder
	width  int // 0 unless w is a terminal
	ticks  int
}

func newProgress(w io.Writer, folder *runfolder.Folder) *progress {
	p := &progress{w: w, folder: folder}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		if p.width, _, _ = term.GetSize(int(file.Fd())); p.width < 2 {
			p.width = 80
		}
	}
	return p
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprint(p.w, "\r\x1b[K")
	}
}

func (p *progress) Started(s *runfolder.State) {
	fmt.Fprintf(p.w, "fuzzing %s %s with seed %d, saving in %s\n", s.Config.Target, s.Config.Version, s.Config.Seed, p.folder.Dir)
	if s.Counts.Cases > 0 {
		fmt.Fprintf(p.w, "carrying on after %d cases\n", s.Counts.Cases)
	}
}

func (p *progress) Tick(s *runfolder.State) {
	if p.ticks++; p.width == 0 && p.ticks%logEvery != 0 {
		return
	}
	findings, _ := s.Bugs()
	line := fmt.Sprintf("%s  cases %d (%.0f/s)  judged %d  findings %d",
		time.Duration(s.Seconds)*time.Second, s.Counts.Cases, float64(s.Counts.Cases)/s.Seconds, s.Counts.Judged(), len(findings))
	if p.width == 0 {
		fmt.Fprintln(p.w, line)
		return
	}
	p.clear()
	fmt.Fprint(p.w, line[:min(len(line), p.width-1)])
}

func (p *progress) Found(e *runfolder.Entry) {
	word := "found"
	if e.Note {
		word = "noted"
	}
	p.clear()
	fmt.Fprintf(p.w, "%s %s (%s): %s\n", word, e.Signature.Verdict, e.Blame(), p.folder.Path(e.File()))
}
