package engine

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/planfuzz/planfuzz/internal/sys/scratch"
)

// Serve is the main loop of a worker process: it answers the requests on in
// until in ends. Nothing else may write to out. If the process was started by
// [NewWorker], Serve moves it to its scratch folder. The caller closes e.
func Serve(ctx context.Context, e Engine, in io.Reader, out io.Writer) error {
	info, err := e.Describe(ctx)
	if dir := os.Getenv(scratch.Env); dir != "" && err == nil {
		err = os.Chdir(dir)
	}
	if err != nil {
		return errors.Join(err, writeLine(out, hello{Protocol: protocolVersion, Error: wireError(err)}))
	}
	greeting := hello{Protocol: protocolVersion, Info: &info, Dialect: []byte(info.DialectChanges), Grows: true}
	if err := writeLine(out, greeting); err != nil {
		return err
	}
	var setup []string
	for lines := bufio.NewReaderSize(in, pipeBuffer); ctx.Err() == nil; {
		var c call
		if err := readLine(lines, &c); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("bad request: %w", err)
		}
		if c.Fresh = c.Setup != nil; c.Fresh {
			setup = *c.Setup
		}
		setup = append(setup, c.More...)
		c.Request.Setup = setup
		if err := writeLine(out, answer(ctx, e, c)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func answer(ctx context.Context, e Engine, c call) reply {
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, seconds(c.Timeout))
		defer cancel()
	}
	resp, err := e.Run(ctx, c.Request)
	return reply{
		Answers: resp.Answers, Fired: resp.Fired, Plan: resp.Plan, Steps: resp.Steps, Kept: resp.Kept,
		Statements: resp.Statements, Busy: resp.Busy.Seconds(), Error: wireError(err),
	}
}
