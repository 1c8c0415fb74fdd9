package report

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// junit has one test for the run itself, a failure for each finding, and a
// skipped test for each note and each known case that is still open.
func (r *Report) junit() ([]byte, error) {
	class := "planfuzz." + r.Config.Target
	suite := junitSuite{
		Name: "planfuzz " + r.Title(), Time: fmt.Sprintf("%.3f", r.Seconds),
		Failures: len(r.Findings), Skipped: len(r.Notes),
	}
	run := junitCase{Class: class, Name: "run", Output: r.Extent() + ": " + joinShares(r.Shares())}
	if r.Problem != "" {
		run.Error, suite.Errors = &junitMessage{Message: r.Problem}, 1
	}
	suite.Cases = append(suite.Cases, run)
	for _, f := range r.Findings {
		suite.Cases = append(suite.Cases, junitCase{Class: class, Name: f.testName(), Failure: f.junitMessage()})
	}
	for _, f := range r.Notes {
		suite.Cases = append(suite.Cases, junitCase{Class: class, Name: f.testName(), Skipped: f.junitMessage()})
	}
	for _, k := range r.Known {
		test := junitCase{Class: class, Name: "known " + k.File, Output: knownStatus(k) + " " + k.Issue}
		if !k.Fixed() {
			test.Skipped = &junitMessage{Message: test.Output}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, test)
	}
	suite.Tests = len(suite.Cases)
	data, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	return append([]byte(xml.Header), append(data, '\n')...), err
}

func (f *Finding) testName() string {
	return fmt.Sprintf("%s %s (%s)", f.Signature.Verdict, f.ID, f.Blame())
}

func (f *Finding) junitMessage() *junitMessage {
	text := f.SQL + "\n\n" + casetext.Evidence(f.Case) + "\n" + f.Command + "\n\n" + f.wholeError()
	return &junitMessage{Message: f.Title(), Type: string(f.Signature.Verdict), Text: strings.TrimSpace(text)}
}
