package replay

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/internal/sqlread/slt"
	"github.com/planfuzz/planfuzz/plan"
)

// ownChecks matches DuckDB's own comparison of plans, which turns a wrong answer into an error.
var ownChecks = regexp.MustCompile(`(?i)^PRAGMA\s+(enable_verification|verify_\w+)`)

// testFile is the state of a walk through an engine's test file.
type testFile struct {
	*Replayer
	Judged
	host          *host
	path, dialect string
	setup         []string
	// sound counts the statements of setup that are known to run.
	sound int
}

// judgeTestFile judges each query with the statements before it as its setup.
func (r *Replayer) judgeTestFile(ctx context.Context, path, text string) (Judged, error) {
	engine := cmp.Or(slt.Target(path), "duckdb")
	if slt.Target(path) == "" && r.Flags.Name == "datafusion" {
		engine = r.Flags.Name
	}
	file, err := slt.Read(displayName(path), folderOf(path), text, engine)
	if err != nil {
		return Judged{}, BadInput{err}
	}
	spec, err := r.Spec(path, &corpus.File{Target: engine})
	if err != nil {
		return Judged{}, err
	}
	h, err := r.host(ctx, spec)
	if err != nil {
		return Judged{}, err
	}
	t := &testFile{Replayer: r, Judged: Judged{Skipped: file.Skipped}, host: h, path: path, dialect: h.Judge.Target.Info().Dialect}
	for _, record := range file.Records {
		statements, err := r.sql().Split(ctx, record.SQL, t.dialect)
		if _, bad := errors.AsType[*sqlread.SyntaxError](err); bad {
			t.Skipped["SQL that cannot be read"]++
		} else if err != nil {
			return Judged{}, err
		}
		for _, s := range statements {
			if err := t.follow(ctx, s, record.Line); err != nil {
				return Judged{}, err
			}
		}
	}
	return t.Judged, nil
}

func (t *testFile) follow(ctx context.Context, s sqlread.Statement, line int) error {
	switch first := s.Tokens[0]; {
	case first.Is("EXPLAIN", "DESCRIBE", "DESC", "SHOW", "SUMMARIZE"):
		t.Skipped[strings.ToUpper(first.Text)]++
	case ownChecks.MatchString(s.Text):
		t.Skipped["PRAGMA "+strings.ToLower(s.Tokens[1].Text)]++
	case !s.IsQuery():
		t.setup = append(t.setup, s.Text)
	default:
		result, err := t.query(ctx, s.Text)
		if err == nil && refusesSetup(result.Judgement) && t.sound < len(t.setup) {
			if err = t.dropRefused(ctx); err == nil {
				result, err = t.query(ctx, s.Text)
			}
		}
		if err != nil {
			return err
		}
		result.Line, t.Results, t.sound = line, append(t.Results, result), len(t.setup)
	}
	return nil
}

func (t *testFile) query(ctx context.Context, sql string) (*Result, error) {
	f := &corpus.File{Script: strings.Join(append(slices.Clip(t.setup), sql), "\n;\n")}
	prepared, err := t.Prepare(ctx, t.path, f, t.host.spec, t.dialect)
	if err != nil {
		// It is for the target to say what it makes of the SQL.
		prepared = Prepared{Case: &plan.Case{Setup: slices.Clip(t.setup), SQL: sql, Dir: folderOf(t.path)}, Unbound: err}
	}
	return t.judge(ctx, t.host, t.path, f, prepared)
}

func refusesSetup(j judge.Judgement) bool {
	return j.SetupError != ""
}

// dropRefused leaves out the new statements that the target refuses, such as
// one that reads a missing file, so that they do not cost every later query.
func (t *testFile) dropRefused(ctx context.Context) (err error) {
	for t.sound < len(t.setup) && err == nil {
		lengths := make([]int, len(t.setup)-t.sound)
		for i := range lengths {
			lengths[i] = t.sound + i + 1
		}
		good, _ := slices.BinarySearchFunc(lengths, 0, func(n, _ int) int {
			j, failure := t.host.Judge.Ask(ctx, judge.Question{Case: &plan.Case{Setup: slices.Clone(t.setup[:n]), SQL: "SELECT 1", Dir: folderOf(t.path)}})
			if err = cmp.Or(err, failure); refusesSetup(j) {
				return 1
			}
			return -1
		})
		if t.sound += good; t.sound < len(t.setup) {
			t.setup = slices.Concat(t.setup[:t.sound], t.setup[t.sound+1:])
			t.Skipped["statement that the engine refuses"]++
		}
	}
	return err
}
