package replay

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/internal/sqlread/slt"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// Replayer judges files, each on the target that it names, unless flags name one.
type Replayer struct {
	Loader
	// Flags is the target as far as the command line describes it.
	Flags target.Spec
	// KnownFolders hold the case files of open bugs.
	KnownFolders []string
	Strict       bool

	hosts map[string]*host
}

// host is a started target.
type host struct {
	*campaign.Session
	spec  target.Spec
	known []campaign.KnownCase
	// text is the judge of SQL text, or nil for builtin.
	text *textJudge
	// signatures holds those of known, which are the cases that still fail.
	signatures []finding.Signature
}

// Close stops the targets.
func (r *Replayer) Close() {
	for _, h := range r.hosts {
		h.Close()
	}
	r.Loader.Close()
}

// BadInput is an error in one file, after which the others can still be judged.
type BadInput struct{ error }

func (e BadInput) Unwrap() error { return e.error }

// Spec returns the target for f. The file's planted faults and rule switches
// belong to its target, so --target drops them with it.
func (r *Replayer) Spec(path string, f *corpus.File) (target.Spec, error) {
	spec := r.Flags
	if spec.Name == "" && spec.Worker == "" {
		spec.Name = cmp.Or(f.Target, "duckdb")
		if spec.Name == "duckdb" && spec.Python != "" {
			spec.Name = "duckdb-python"
		}
		if !slices.Contains(target.Names(), spec.Name) {
			return spec, BadInput{fmt.Errorf("%s is for the target %q; name an engine with --target or --worker", displayName(path), spec.Name)}
		}
		if len(spec.Faults) == 0 {
			spec.Faults = f.Faults
		}
		spec.Enable, spec.Disable = slices.Concat(f.Enable, spec.Enable), slices.Concat(f.Disable, spec.Disable)
	}
	if err := spec.Check(); err != nil {
		return spec, BadInput{fmt.Errorf("%s: %w", displayName(path), err)}
	}
	return spec, nil
}

func (r *Replayer) host(ctx context.Context, spec target.Spec) (*host, error) {
	key := fmt.Sprintf("%#v", spec)
	if h := r.hosts[key]; h != nil {
		return h, nil
	}
	known, err := r.Known(ctx, r.KnownFolders, spec)
	if err != nil {
		return nil, err
	}
	h := &host{spec: spec}
	h.Session, err = spec.Opener(func(e, second engine.Engine, timeout time.Duration) func(context.Context, *plan.Case, []string) (oracle.Judgement, error) {
		judge := &textJudge{Engine: e, Second: second, Timeout: timeout}
		h.text = cmp.Or(h.text, judge) // the baseline's comes second
		return r.judgeWith(judge)
	})(ctx)
	if err != nil {
		return nil, err
	}
	// A folder of audit results has a target for each file, and each has a worker.
	if len(r.hosts) > 8 {
		for key, h := range r.hosts {
			if h.spec.Builtin() {
				h.Close()
				delete(r.hosts, key)
			}
		}
	}
	if r.hosts == nil {
		r.hosts = map[string]*host{}
	}
	r.hosts[key] = h
	for _, k := range known {
		signature, j, err := finding.Current(ctx, h.Oracle, k.File, spec.Faults, h.Plant)
		if err != nil {
			return nil, err
		}
		if j.Verdict.Faulty() {
			h.known, h.signatures = append(h.known, k), append(h.signatures, signature)
		}
	}
	return h, nil
}

// Result is the judgement of one query.
type Result struct {
	Path string
	// Line is where the query stands in a test file, or 0.
	Line int
	// File holds the case, with today's target, verdict, blame and evidence.
	*corpus.File
	// Fails is set if the result is a new fault.
	Fails bool
	// KnownAs is the known case that the fault matches, and Inherited is set
	// if the baseline has it too. Fixed is set for a known case that passes.
	KnownAs          string
	Inherited, Fixed bool

	host      *host
	judgement oracle.Judgement
}

// Where names the file, and the line in a test file.
func (r *Result) Where() string {
	if r.Line == 0 {
		return r.Path
	}
	return fmt.Sprintf("%s:%d", r.Path, r.Line)
}

// Judged is what one file gave.
type Judged struct {
	Results []*Result
	// Skipped counts a test file's directives that were not followed, by name.
	Skipped map[string]int
}

// Judge judges the file at path.
func (r *Replayer) Judge(ctx context.Context, path string) (Judged, error) {
	if path == "-" || slt.Target(path) != "" {
		text, err := r.text(path)
		if err != nil {
			return Judged{}, BadInput{err}
		}
		if path != "-" || slt.Resembles(text) {
			return r.judgeTestFile(ctx, path, text)
		}
	}
	f, err := r.Read(path)
	if err != nil {
		return Judged{}, BadInput{err}
	}
	result, err := r.judgeFile(ctx, path, f)
	return Judged{Results: []*Result{result}}, err
}

func (r *Replayer) judgeFile(ctx context.Context, path string, f *corpus.File) (*Result, error) {
	spec, err := r.Spec(path, f)
	if err != nil {
		return nil, err
	}
	h, err := r.host(ctx, spec)
	if err != nil {
		return nil, err
	}
	prepared, err := r.Prepare(ctx, path, f, spec, h.Oracle.Target.Info().Dialect)
	if err != nil {
		return nil, BadInput{err}
	}
	result, err := r.judge(ctx, h, path, f, prepared)
	if err == nil && f.Case == nil && !spec.Builtin() && result.Verdict == oracle.Unsupported {
		part, cause := "query", result.Reason
		if rest, ok := strings.CutPrefix(cause, "setup: "); ok {
			part, cause = "setup", rest
		}
		return nil, BadInput{fmt.Errorf("%s: %s %s rejects the %s: %s", displayName(path), result.Target, result.Version, part, cause)}
	}
	return result, err
}

func (r *Replayer) reader(h *host) *outline.Reader {
	return &outline.Reader{Front: r.sql(), Dialect: h.Oracle.Target.Info().Dialect}
}

func (r *Replayer) judge(ctx context.Context, h *host, path string, saved *corpus.File, c Prepared) (*Result, error) {
	c.Case = campaign.Pin(c.Case, h.spec.Pinned())
	j, err := verdict(ctx, h.Oracle, c.Case)
	if err != nil {
		return nil, err
	}
	if h.spec.Builtin() && c.Unbound != nil {
		j.Reason = c.Unbound.Error()
	}
	f := new(finding.NewFile(h.Oracle.Target.Info(), h.spec.Faults))
	f.Case, f.Enable, f.Disable = c.Case, h.spec.Enable, h.spec.Disable
	f.Seed, f.Index, f.Known, f.Issue = saved.Seed, saved.Index, saved.Known, saved.Issue
	finding.SetEvidence(f, j)
	result := &Result{Path: path, File: f, host: h, judgement: j}
	listed := saved.Known != "" || slices.ContainsFunc(r.KnownFolders, func(folder string) bool { return within(folder, path) })
	if !j.Verdict.Faulty() {
		result.Fixed = listed && j.Verdict == oracle.OK
		return result, nil
	}
	blame, err := h.blame(ctx, c.Case, j, saved.Blame)
	if err != nil {
		return nil, err
	}
	f.Blame, f.Suspects = blame.Switches, blame.Suspects
	if listed {
		result.KnownAs = path
	} else if result.KnownAs, err = h.match(ctx, f, j); err != nil {
		return nil, err
	}
	if h.Baseline != nil {
		if result.Inherited, err = finding.Inherited(ctx, h.Baseline, c.Case, j); err != nil {
			return nil, err
		}
	}
	if result.KnownAs == "" && !result.Inherited {
		result.Fails, err = r.fails(ctx, h, c.Case, j.Verdict)
	}
	return result, err
}

// match returns the known case that f's fault is, if any.
func (h *host) match(ctx context.Context, f *corpus.File, j oracle.Judgement) (string, error) {
	if len(h.known) == 0 {
		return "", nil
	}
	faults, err := finding.NeededFaults(ctx, f.Case, j, h.spec.Faults, h.Plant)
	if err != nil {
		return "", err
	}
	i, err := finding.Recognise(ctx, h.Oracle, f.Case, j, faults, h.signatures)
	if i < 0 || err != nil {
		return "", err
	}
	return h.known[i].Path, nil
}

func within(folder, path string) bool {
	folder, errFolder := filepath.Abs(folder)
	path, errPath := filepath.Abs(path)
	rel, err := filepath.Rel(folder, path)
	return errFolder == nil && errPath == nil && err == nil && filepath.IsLocal(rel)
}
