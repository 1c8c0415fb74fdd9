//! Records the steps that change a plan.

use std::fmt;

use datafusion::logical_expr::LogicalPlan;
use datafusion::physical_plan::{ExecutionPlan, displayable};

use crate::protocol::Step;

/// The step that turns the logical plan into operators.
pub const PLANNER: &str = "physical planner";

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
    logical: Option<LogicalPlan>,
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

    /// Compares the plans themselves, since their text leaves things out, such as whether a join matches NULLs.
    pub fn end_logical(&mut self, plan: &LogicalPlan) {
        let Some(turn) = self.under_way.take() else {
            return;
        };
        if self.logical.as_ref() != Some(plan) {
            self.logical = Some(plan.clone());
            self.push(turn, &plan.display_indent().to_string(), false);
        }
    }

    pub fn end_physical(&mut self, plan: &dyn ExecutionPlan) {
        let Some(turn) = self.under_way.take() else {
            return;
        };
        let text = displayable(plan).indent(false).to_string();
        if self.steps.last().is_none_or(|last| last.plan != text.trim_end()) {
            self.push(turn, &text, false);
        }
    }

    /// Ends the recording, once the plan is ready to run.
    pub fn close(&mut self) {
        self.recording = false;
        self.under_way = None;
    }

    /// Lays the error on the step that was under way, if one was.
    pub fn fail(&mut self, message: &str) {
        if let Some(turn) = self.under_way.take() {
            self.push(turn, message, true);
        }
    }

    fn push(&mut self, (rule, position): (String, Position), plan: &str, failed: bool) {
        let plan = plan.trim_end().to_owned();
        self.steps.push(Step { rule, plan, stop: position.to_string(), mandatory: false, failed });
    }
}
