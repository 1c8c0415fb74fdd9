//! Puts a gate before each of the crate's rules. The crate's own drivers run them, in their own order.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use datafusion::common::tree_node::Transformed;
use datafusion::config::ConfigOptions;
use datafusion::error::Result;
use datafusion::execution::SessionStateBuilder;
use datafusion::logical_expr::LogicalPlan;
use datafusion::optimizer::{ApplyOrder, Optimizer, OptimizerConfig, OptimizerRule};
use datafusion::physical_optimizer::PhysicalOptimizerRule;
use datafusion::physical_optimizer::optimizer::{PhysicalOptimizer, PhysicalOptimizerContext};
use datafusion::physical_plan::ExecutionPlan;

use crate::catalog;
use crate::protocol::Names;
use crate::trace::{Position, Trace};

type Plan = Arc<dyn ExecutionPlan>;

/// Which rules one attempt at a query leaves out. By default, none.
#[derive(Clone, Default)]
pub struct Selection {
    pub off: Names,
    pub stop: Option<Position>,
    /// These run although they are off, or come after the stop.
    pub kept: Names,
}

impl Selection {
    fn admits(&self, rule: &str, position: Position) -> bool {
        let stopped = self.stop.is_some_and(|stop| position > stop);
        catalog::is_mandatory(rule) || self.kept.contains(rule) || !(stopped || self.off.contains(rule))
    }
}

/// What the gates of a session are told, and what they saw.
#[derive(Default)]
pub struct Control {
    pub selection: Selection,
    pub trace: Trace,
    /// Counts the logical rules that have had their turn, in all passes.
    pub turns: usize,
    /// The rules that were left out, but had to rewrite one operator.
    pub forced: Names,
}

#[derive(Clone, Default)]
pub struct Gates(Arc<Mutex<Control>>);

impl Gates {
    pub fn control(&self) -> MutexGuard<'_, Control> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn install(&self, builder: SessionStateBuilder) -> SessionStateBuilder {
        let logical = Optimizer::new().rules.into_iter();
        let logical = logical.map(|rule| Arc::new(LogicalGate { rule, gates: self.clone() }) as _);
        let physical = PhysicalOptimizer::new().rules.into_iter().zip(1..);
        let physical = physical.map(|(rule, turn)| Arc::new(PhysicalGate { rule, turn, gates: self.clone() }) as _);
        builder.with_optimizer_rules(logical.collect()).with_physical_optimizer_rules(physical.collect())
    }
}

impl fmt::Debug for Gates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Gates")
    }
}

#[derive(Debug)]
struct LogicalGate {
    rule: Arc<dyn OptimizerRule + Send + Sync>,
    gates: Gates,
}

impl LogicalGate {
    fn admits(&self, plan: &LogicalPlan) -> bool {
        let mut control = self.gates.control();
        let position = Position::Logical(control.turns + 1);
        if control.selection.admits(self.name(), position) {
            return true;
        }
        // NOT IN becomes a null-aware anti join, which only the hash join implements: without its keys
        // extracted, the query runs but means something else.
        let null_aware = matches!(plan, LogicalPlan::Join(join) if join.null_aware && join.on.is_empty());
        let forced = null_aware && self.name() == "extract_equijoin_predicate";
        if forced {
            control.forced.insert(self.name().to_owned());
        }
        forced
    }
}

impl OptimizerRule for LogicalGate {
    fn name(&self) -> &str {
        self.rule.name()
    }

    fn apply_order(&self) -> Option<ApplyOrder> {
        self.rule.apply_order()
    }

    fn rewrite(&self, plan: LogicalPlan, config: &dyn OptimizerConfig) -> Result<Transformed<LogicalPlan>> {
        if !self.admits(&plan) {
            return Ok(Transformed::no(plan));
        }
        let position = Position::Logical(self.gates.control().turns + 1);
        self.gates.control().trace.begin(self.name(), position);
        self.rule.rewrite(plan, config)
    }
}

#[derive(Debug)]
struct PhysicalGate {
    rule: Arc<dyn PhysicalOptimizerRule + Send + Sync>,
    turn: usize,
    gates: Gates,
}

impl PhysicalGate {
    fn pass(&self, plan: Plan, optimize: impl FnOnce(Plan) -> Result<Plan>) -> Result<Plan> {
        let position = Position::Physical(self.turn);
        if self.turn == 1 {
            self.gates.control().trace.end_physical(plan.as_ref());
        }
        if !self.gates.control().selection.admits(self.name(), position) {
            return Ok(plan);
        }
        if self.name() == catalog::SANITY_CHECK {
            return optimize(plan); // it only finds what an earlier step broke
        }
        self.gates.control().trace.begin(self.name(), position);
        let plan = optimize(plan)?;
        self.gates.control().trace.end_physical(plan.as_ref());
        Ok(plan)
    }
}

impl PhysicalOptimizerRule for PhysicalGate {
    fn name(&self) -> &str {
        self.rule.name()
    }

    fn schema_check(&self) -> bool {
        self.rule.schema_check()
    }

    fn optimize(&self, plan: Plan, config: &ConfigOptions) -> Result<Plan> {
        self.pass(plan, |plan| self.rule.optimize(plan, config))
    }

    fn optimize_with_context(&self, plan: Plan, context: &dyn PhysicalOptimizerContext) -> Result<Plan> {
        self.pass(plan, |plan| self.rule.optimize_with_context(plan, context))
    }
}
