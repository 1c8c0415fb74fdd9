//! Records the steps that change a plan.

use std::fmt;

use datafusion::logical_expr::LogicalPlan;
use datafusion::physical_plan::{ExecutionPlan, displayable};

use crate::protocol::Step;

/// The step that turns the logical plan into operators.
pub const PLANNER: &str = "physical_planner";

/// A rule's turn in the optimizer, counted from 1. Turn 0 is the plan that the first rule is given.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Position {
    Logical(usize),
    Physical(usize),
}

impl Position {
    pub fn parse(stop: &str) -> Option<Self> {
        let (phase, turn) = stop.split_once(' ')?;
        let turn = turn.parse().ok()?;
        match phase {
            "logical" => Some(Self::Logical(turn)),
            "physical" => Some(Self::Physical(turn)),
            _ => None,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Logical(turn) => write!(f, "logical {turn}"),
            Self::Physical(turn) => write!(f, "physical {turn}"),
        }
    }
}

/// The default trace records nothing, since printing a plan after every rule is slow.
#[derive(Default)]
pub struct Trace {
    recording: bool,
    under_way: Option<(String, Position)>,
    pub steps: Vec<Step>,
}

impl Trace {
    pub fn new(recording: bool) -> Self {
        Self { recording, ..Self::default() }
    }

    pub fn begin(&mut self, rule: &str, position: Position) {
        if self.recording {
            self.under_way = Some((rule.to_owned(), position));
        }
    }

    pub fn end_logical(&mut self, plan: &LogicalPlan) {
        self.end(|| plan.display_indent().to_string(), false);
    }

    pub fn end_physical(&mut self, plan: &dyn ExecutionPlan) {
        self.end(|| displayable(plan).indent(false).to_string(), false);
    }

    /// Ends the recording, once the plan is ready to run.
    pub fn close(&mut self) {
        self.recording = false;
        self.under_way = None;
    }

    /// Lays the error on the step that was under way, if one was.
    pub fn fail(&mut self, message: &str) {
        self.end(|| message.to_owned(), true);
    }

    fn end(&mut self, print: impl FnOnce() -> String, failed: bool) {
        let Some((rule, position)) = self.under_way.take() else {
            return;
        };
        let plan = print().trim_end().to_owned();
        if self.steps.last().is_none_or(|last| last.plan != plan) {
            self.steps.push(Step { rule, plan, stop: position.to_string(), mandatory: false, failed });
        }
    }
}
