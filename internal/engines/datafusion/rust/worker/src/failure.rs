//! Sorts DataFusion's errors and panics into the protocol's kinds.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use datafusion::arrow::error::ArrowError;
use datafusion::error::DataFusionError;
use futures::FutureExt;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Setup,
    Rejected,
    Failed,
    Crashed,
    Timeout,
    TooLarge,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
}

impl Failure {
    pub fn new(kind: Kind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }
}

/// How far a statement had come. The same error means different things at each stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Setup,
    Binding,
    Planning,
    Running,
}

/// The contexts that the crate gives an error when a check of a rule's output fails.
const PLAN_CHECKS: [&str; 4] = [
    "Check optimizer-specific invariants",
    "Invalid (non-executable) plan after Optimizer rule",
    "Invalid (non-executable) plan after LP Optimizers",
    crate::catalog::SANITY_CHECK,
];

/// The context that the crate gives any error of a logical rule.
const RULE_FAILED: &str = "Optimizer rule '";

/// A rule may refuse a plan on purpose, and is the first to check the sign of a LIMIT or an OFFSET.
const REFUSALS: [&str; 6] =
    ["not support", "not yet support", "not currently support", "unsupported", "only support", "must be >="];

/// A call that fits no signature may be reported as an internal error.
const WRONG_ARGUMENTS: [&str; 3] = ["No function matches", "ailed to coerce", "coercion"];

/// Runs one stage of a statement, and turns its error or panic into a failure.
pub async fn attempt<T>(stage: Stage, work: impl Future<Output = Result<T, DataFusionError>>) -> Result<T, Failure> {
    take_panic();
    let outcome = AssertUnwindSafe(work).catch_unwind().await;
    // A task's panic may come back as an error, which no longer says where it was.
    match (outcome, take_panic()) {
        (Ok(Ok(value)), _) => Ok(value),
        (Ok(Err(error)), None) => Err(Failure::new(classify(stage, &error), error.strip_backtrace())),
        (_, panic) => Err(Failure::new(Kind::Crashed, panic.unwrap_or_else(|| "panic".into()))),
    }
}

fn classify(stage: Stage, error: &DataFusionError) -> Kind {
    // A function that meets a bad value may still speak of planning.
    if stage == Stage::Running && matches!(error.find_root(), DataFusionError::Plan(_)) {
        return Kind::Failed;
    }
    // A statement such as PREPARE is optimized as it is bound.
    let optimized = stage == Stage::Binding && has_context(error, &[RULE_FAILED]);
    if optimized || matches!(stage, Stage::Planning | Stage::Running) {
        return classify_after_binding(error);
    }
    // Only the root counts: the analyzer puts "type_coercion" before any error of that rule.
    let message = error.find_root().to_string();
    let internal = matches!(error.find_root(), DataFusionError::Internal(_));
    if internal && !WRONG_ARGUMENTS.iter().any(|text| message.contains(text)) {
        Kind::Crashed
    } else if stage == Stage::Setup {
        Kind::Setup
    } else {
        Kind::Rejected
    }
}

fn classify_after_binding(error: &DataFusionError) -> Kind {
    if has_context(error, &PLAN_CHECKS) {
        return Kind::Crashed;
    }
    match error.find_root() {
        // Every name was resolved when the query was bound, so a rule has lost the column.
        DataFusionError::Internal(_) | DataFusionError::SchemaError(..) => Kind::Crashed,
        // The plan was bound and analyzed, so what is wrong with it now is a rule's doing.
        DataFusionError::Plan(why) if has_context(error, &[RULE_FAILED]) && !is_refusal(why) => Kind::Crashed,
        DataFusionError::NotImplemented(_) | DataFusionError::Plan(_) | DataFusionError::SQL(..) => Kind::Rejected,
        DataFusionError::ArrowError(cause, _) if matches!(**cause, ArrowError::NotYetImplemented(_)) => Kind::Rejected,
        _ => Kind::Failed,
    }
}

fn is_refusal(message: &str) -> bool {
    let message = message.to_lowercase();
    REFUSALS.iter().any(|text| message.contains(text))
}

fn has_context(error: &DataFusionError, starts: &[&str]) -> bool {
    let DataFusionError::Context(context, cause) = error else {
        return false;
    };
    starts.iter().any(|start| context.starts_with(start)) || has_context(cause, starts)
}

/// The first panic since it was last taken. A panic hook has no other place to leave it.
static PANIC: Mutex<Option<String>> = Mutex::new(None);

pub fn record_panics() {
    panic::set_hook(Box::new(|info| {
        let message = info.payload_as_str().unwrap_or("no message");
        let place = info.location().map(|at| format!("{}:{}:{}", within_crate(at.file()), at.line(), at.column()));
        let report = format!("panic: {message}\npanicked at {}", place.unwrap_or_default());
        eprintln!("{report}"); // for a crash report, should the process abort
        PANIC.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(report);
    }));
}

pub fn take_panic() -> Option<String> {
    PANIC.lock().unwrap_or_else(PoisonError::into_inner).take()
}

/// Drops the folders above the crate's own, which differ from one machine to the next.
fn within_crate(file: &str) -> &str {
    let above = file.rfind("/src/").and_then(|src| file[..src].rfind('/'));
    above.map_or(file, |slash| &file[slash + 1..])
}
