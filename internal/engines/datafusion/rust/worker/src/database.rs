//! The database that a setup builds, and can build again.

use std::mem;
use std::sync::Arc;

use datafusion::error::Result;
use datafusion::execution::memory_pool::GreedyMemoryPool;
use datafusion::execution::runtime_env::RuntimeEnvBuilder;
use datafusion::execution::{FunctionRegistry, SessionState, SessionStateBuilder};
use datafusion::logical_expr::{LogicalPlan, SetVariable, Statement};
use datafusion::prelude::{SQLOptions, SessionConfig, SessionContext};
use datafusion::sql::parser::Statement as Parsed;

use crate::failure::{Failure, Stage, attempt};
use crate::gate::{Control, Gates};

const MEMORY_BYTES: usize = 2 << 30;
pub const PRESETS: [(&str, &str); 1] = [("datafusion.execution.target_partitions", "1")];

/// Names and values of settings. A later one wins.
pub type Settings<'a> = [(&'a String, &'a String)];

pub struct Database {
    context: SessionContext,
    pub gates: Gates,
    setup: Vec<String>,
    /// Counts the statements that have run.
    pub statements: usize,
    /// It may differ from what its setup built.
    pub dirty: bool,
}

impl Database {
    pub fn new() -> Result<Self> {
        let gates = Gates::default();
        Ok(Self { context: empty(&gates)?, gates, setup: Vec::new(), statements: 0, dirty: false })
    }

    pub fn state(&self) -> SessionState {
        self.context.state()
    }

    pub async fn load(&mut self, setup: &[String]) -> Result<()> {
        self.context = empty(&self.gates)?;
        self.setup.clear();
        self.dirty = false;
        self.extend(setup).await
    }

    pub async fn extend(&mut self, setup: &[String]) -> Result<()> {
        *self.gates.control() = Control::default(); // a query leaves its selection behind if it times out
        self.setup.extend_from_slice(setup);
        for statement in setup {
            self.statements += 1;
            self.context.sql(statement).await?.collect().await?;
        }
        Ok(())
    }

    /// Undoes what statements have changed since the setup.
    pub async fn restore(&mut self) -> Result<()> {
        if self.dirty {
            let setup = mem::take(&mut self.setup);
            self.load(&setup).await?;
        }
        Ok(())
    }

    /// Returns a session with these settings. It shares the tables.
    pub async fn configured(&mut self, settings: &Settings<'_>) -> Result<SessionContext> {
        let (runtime, options): (Vec<_>, Vec<_>) =
            settings.iter().copied().partition(|(name, _)| name.starts_with("datafusion.runtime."));
        for (name, value) in runtime {
            self.dirty = true; // the runtime is the whole database's, and only SET can change it
            let set = SetVariable { variable: name.clone(), value: value.clone() };
            self.context.execute_logical_plan(LogicalPlan::Statement(Statement::SetVariable(set))).await?;
        }
        let mut state = self.context.state();
        for (name, value) in &options {
            state.config_mut().options_mut().set(name, value)?;
        }
        refresh_functions(&mut state)?;
        Ok(SessionContext::new_with_state(state))
    }

    /// Returns the plan that gives a statement's answer. One such as CREATE or PREPARE does its work now, in that stage.
    pub async fn bind(
        &mut self,
        session: &SessionContext,
        statement: Parsed,
        stage: Stage,
    ) -> Result<(SessionState, LogicalPlan), Failure> {
        self.statements += 1;
        let state = session.state();
        let plan = attempt(Stage::Binding, state.statement_to_plan(statement)).await?;
        let read_only = SQLOptions::new().with_allow_ddl(false).with_allow_dml(false).with_allow_statements(false);
        if read_only.verify_plan(&plan).is_ok() {
            return Ok((state, plan));
        }
        self.dirty = true;
        Ok(attempt(stage, session.execute_logical_plan(plan)).await?.into_parts())
    }
}

fn empty(gates: &Gates) -> Result<SessionContext> {
    let mut config = SessionConfig::new().with_information_schema(true);
    for (name, value) in PRESETS {
        config.options_mut().set(name, value)?;
    }
    let runtime =
        RuntimeEnvBuilder::new().with_memory_pool(Arc::new(GreedyMemoryPool::new(MEMORY_BYTES))).build_arc()?;
    let builder = SessionStateBuilder::new().with_config(config).with_runtime_env(runtime).with_default_features();
    // A file's name stands for a table, as in DataFusion's own shell.
    Ok(SessionContext::new_with_state(gates.install(builder).build()).enable_url_table())
}

/// Some functions hold a copy of a setting, such as the time zone. SET renews them too.
fn refresh_functions(state: &mut SessionState) -> Result<()> {
    let functions = state.scalar_functions().values();
    let renewed: Vec<_> = functions.filter_map(|f| f.inner().with_updated_config(state.config_options())).collect();
    for function in renewed {
        state.register_udf(Arc::new(function))?;
    }
    Ok(())
}
