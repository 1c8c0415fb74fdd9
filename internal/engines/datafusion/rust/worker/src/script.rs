//! Runs statements that change the database, and then the query that reads it.

use datafusion::sql::parser::Statement as Parsed;
use datafusion::sql::sqlparser::ast::Statement as Sql;

use crate::database::{Database, Settings};
use crate::failure::{Failure, Kind, Stage, attempt};
use crate::gate::{Control, Selection};
use crate::protocol::Request;
use crate::query::{Outcome, Query};

/// The statements of one request. Each attempt at them starts from what the setup built.
pub struct Script<'a> {
    statements: Vec<Parsed>,
    /// The statement whose steps are listed or stopped at: a leading change of rows, or else the query.
    subject: usize,
    settings: &'a Settings<'a>,
    request: &'a Request,
}

impl<'a> Script<'a> {
    pub fn new(statements: Vec<Parsed>, settings: &'a Settings<'a>, request: &'a Request) -> Result<Self, Failure> {
        let subject = match statements.first().and_then(standard) {
            Some(Sql::Insert { .. } | Sql::Update { .. } | Sql::Delete { .. }) => 0,
            Some(Sql::Prepare { .. }) if request.steps => {
                return Err(Failure::new(Kind::Rejected, "a prepared statement is optimized twice, and has no steps"));
            }
            _ => statements.len() - 1,
        };
        Ok(Self { statements, subject, settings, request })
    }

    pub async fn run(&self, database: &mut Database, selection: Selection) -> Outcome {
        let mut outcome = Outcome { kept: selection.kept.clone(), ..Outcome::empty() };
        outcome.answers = self.answers(database, &selection, &mut outcome).await;
        outcome
    }

    async fn answers(
        &self,
        database: &mut Database,
        selection: &Selection,
        whole: &mut Outcome,
    ) -> Result<Vec<Vec<u8>>, Failure> {
        attempt(Stage::Setup, database.restore()).await?;
        let session = attempt(Stage::Setup, database.configured(self.settings)).await?;
        let mut answers = Vec::new();
        for (i, statement) in self.statements.iter().enumerate() {
            let last = i + 1 == self.statements.len();
            let (stage, runs) = if last { (Stage::Binding, self.request.repeat) } else { (Stage::Planning, 1) };
            let whole_way = Selection { stop: None, ..selection.clone() };
            // PREPARE and CREATE TABLE AS are optimized as they are bound.
            *database.gates.control() = Control { selection: whole_way.clone(), ..Control::default() };
            let (state, plan) = database.bind(&session, statement.clone(), stage).await?;
            whole.kept.append(&mut database.gates.control().forced);

            let query = Query::analyze(state, plan, database.gates.clone(), self.request).await?;
            let mut part = query.run(if i == self.subject { selection.clone() } else { whole_way }, runs).await;
            whole.kept.append(&mut part.kept);
            if i == self.subject {
                (whole.plan, whole.steps) = (part.plan, part.steps);
            }
            answers = part.answers?;
        }
        Ok(answers)
    }
}

/// Returns a statement that is not of DataFusion's own syntax.
fn standard(statement: &Parsed) -> Option<&Sql> {
    match statement {
        Parsed::Statement(sql) => Some(sql),
        _ => None,
    }
}
