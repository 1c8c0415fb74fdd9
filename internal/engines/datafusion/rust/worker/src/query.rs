//! Takes a bound query through the optimizers, and runs it.

use std::mem;
use std::sync::Arc;

use datafusion::arrow::ipc::writer::StreamWriter;
use datafusion::arrow::record_batch::RecordBatch;
use datafusion::datasource::{MemTable, provider_as_source, source_as_provider};
use datafusion::error::Result;
use datafusion::execution::{SendableRecordBatchStream, SessionState};
use datafusion::logical_expr::LogicalPlan;
use datafusion::physical_plan::{displayable, execute_stream};
use futures::StreamExt;

use crate::failure::{Failure, Kind, Stage, attempt};
use crate::gate::{Control, Gates, Selection};
use crate::protocol::{MAX_ROWS, Names, Request, Step};
use crate::trace::{PLANNER, Position, Trace};

/// A query that has been parsed, bound and analyzed. No rule has a say in that.
pub struct Query<'a> {
    state: SessionState,
    plan: LogicalPlan,
    gates: &'a Gates,
    request: &'a Request,
    runs: usize,
}

/// One attempt at a query.
pub struct Outcome {
    pub answers: Result<Vec<Vec<u8>>, Failure>,
    pub plan: String,
    pub steps: Vec<Step>,
    /// The rules that ran although they were to be left out.
    pub kept: Names,
}

impl<'a> Query<'a> {
    pub async fn analyze(
        state: SessionState,
        plan: LogicalPlan,
        gates: &'a Gates,
        request: &'a Request,
        runs: usize,
    ) -> Result<Self, Failure> {
        let analyze = async {
            match plan {
                LogicalPlan::Explain(_) => Ok(plan),
                _ => state.analyzer().execute_and_check(plan, state.config_options(), |_, _| {}),
            }
        };
        let plan = attempt(Stage::Binding, analyze).await?;
        Ok(Self { state, plan, gates, request, runs })
    }

    pub fn is_change(&self) -> bool {
        matches!(self.plan, LogicalPlan::Dml(_))
    }

    /// Makes an attempt that leaves the database as it is: a change goes to a copy of its table.
    pub async fn rehearse(&self, selection: Selection) -> Outcome {
        let mut plan = self.plan.clone();
        if let LogicalPlan::Dml(change) = &mut plan {
            let copy = async { MemTable::load(source_as_provider(&change.target)?, None, &self.state).await };
            match attempt(Stage::Running, copy).await {
                Ok(copy) => change.target = provider_as_source(Arc::new(copy)),
                Err(failure) => {
                    return Outcome {
                        answers: Err(failure),
                        plan: String::new(),
                        steps: Vec::new(),
                        kept: Names::new(),
                    };
                }
            }
        }
        self.run(&plan, selection).await
    }

    pub async fn perform(&self, selection: Selection) -> Outcome {
        self.run(&self.plan, selection).await
    }

    async fn run(&self, bound: &LogicalPlan, selection: Selection) -> Outcome {
        let trace = Trace::new(self.request.trace || self.request.steps);
        *self.gates.control() = Control { selection, trace, ..Control::default() };
        let mut plan = String::new();
        let answers = self.answers(bound, &mut plan).await;
        let Control { selection, mut trace, mut forced, .. } = mem::take(&mut *self.gates.control());
        if let Err(failure) = &answers {
            trace.fail(&failure.message);
        }
        forced.extend(selection.kept);
        Outcome { answers, plan, steps: trace.steps, kept: forced }
    }

    async fn answers(&self, bound: &LogicalPlan, explained: &mut String) -> Result<Vec<Vec<u8>>, Failure> {
        let logical = attempt(Stage::Planning, async { self.optimize(bound) }).await?;
        self.gates.control().trace.begin(PLANNER, Position::Physical(0));
        let mut answers = Vec::new();
        // Operators keep state, so each run needs its own. Only the first run's steps are recorded.
        for run in 0..self.runs.max(1) {
            let planner = self.state.query_planner();
            let physical = attempt(Stage::Planning, planner.create_physical_plan(&logical, &self.state)).await?;
            self.gates.control().trace.close();
            if self.request.explain && run == 0 {
                let operators = displayable(physical.as_ref()).indent(false);
                *explained = format!("{}\n\n{operators}", logical.display_indent());
            }
            let execute = async { encode(execute_stream(physical, self.state.task_ctx())?).await };
            let answer = attempt(Stage::Running, execute).await?;
            let too_large = || Failure::new(Kind::TooLarge, format!("the answer has more than {MAX_ROWS} rows"));
            answers.push(answer.ok_or_else(too_large)?);
        }
        Ok(answers)
    }

    fn optimize(&self, bound: &LogicalPlan) -> Result<LogicalPlan> {
        if matches!(bound, LogicalPlan::Explain(_)) {
            return self.state.optimize(bound);
        }
        self.gates.control().trace.begin("", Position::Logical(0));
        self.gates.control().trace.end_logical(bound);
        self.state.optimizer().optimize(bound.clone(), &self.state, |plan, _| {
            let mut control = self.gates.control();
            control.turns += 1;
            control.trace.end_logical(plan);
        })
    }
}

/// Returns Arrow IPC streams, more than one if the engine changes the schema midway, or None for too many rows.
async fn encode(mut stream: SendableRecordBatchStream) -> Result<Option<Vec<u8>>> {
    let mut batches: Vec<RecordBatch> = Vec::new();
    let mut rows = 0;
    while let Some(batch) = stream.next().await.transpose()? {
        rows += batch.num_rows();
        if rows > MAX_ROWS {
            return Ok(None);
        }
        batches.push(batch);
    }
    let mut bytes = Vec::new();
    for alike in batches.chunk_by(|a, b| a.schema() == b.schema()) {
        let mut writer = StreamWriter::try_new(&mut bytes, &alike[0].schema())?;
        for batch in alike {
            writer.write(batch)?;
        }
        writer.finish()?;
    }
    Ok(Some(bytes))
}
