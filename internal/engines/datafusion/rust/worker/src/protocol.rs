//! The messages of protocol 1.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::failure::Failure;

pub const MAX_ROWS: usize = 1_000_000;

pub type Names = BTreeSet<String>;

#[derive(Serialize)]
pub struct Info {
    pub name: &'static str,
    pub version: &'static str,
    pub dialect: &'static str,
    pub switches: Vec<String>,
    pub mandatory: Vec<String>,
    pub knobs: Vec<Knob>,
    pub functions: Vec<Function>,
    pub presets: BTreeMap<&'static str, &'static str>,
    pub restores: bool,
}

#[derive(Clone, Serialize)]
pub struct Knob {
    pub name: String,
    pub values: &'static [&'static str],
}

#[derive(Serialize)]
pub struct Function {
    pub name: String,
    pub params: Vec<&'static str>,
    pub result: &'static str,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub setup: Option<Vec<String>>,
    pub more: Vec<String>,
    pub sql: String,
    pub settings: BTreeMap<String, String>,
    pub off: Names,
    pub unoptimized: bool,
    pub repeat: usize,
    pub timeout: f64,
    pub trace: bool,
    pub explain: bool,
    pub steps: bool,
    pub stop: String,
}

#[derive(Clone, Serialize)]
pub struct Step {
    pub rule: String,
    pub plan: String,
    pub stop: String,
    pub mandatory: bool,
    pub failed: bool,
}

#[derive(Default, Serialize)]
pub struct Reply {
    /// One Arrow answer for each run. The line holds their lengths, and their bytes follow it.
    #[serde(rename = "arrow", serialize_with = "lengths")]
    pub answers: Vec<Vec<u8>>,
    pub error: Option<Failure>,
    pub fired: Option<Vec<String>>,
    pub plan: String,
    pub steps: Option<Vec<Step>>,
    pub kept: Option<Names>,
    pub statements: usize,
    pub busy: f64,
    pub dirty: bool,
}

impl Reply {
    pub fn failed(failure: Failure) -> Self {
        Self { error: Some(failure), ..Self::default() }
    }

    pub fn send(&self) -> io::Result<()> {
        write(self, &self.answers)
    }
}

pub fn greet(info: &Info) -> io::Result<()> {
    write(&serde_json::json!({"protocol": 1, "grows": true, "info": info}), &[])
}

fn lengths<S: serde::Serializer>(answers: &[Vec<u8>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answers.iter().map(Vec::len))
}

fn write(message: &impl Serialize, answers: &[Vec<u8>]) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(message)?;
    bytes.push(b'\n');
    for answer in answers {
        bytes.extend_from_slice(answer);
    }
    let mut out = io::stdout().lock();
    out.write_all(&bytes)?;
    out.flush()
}
