//! Who may publish, subscribe, call and serve what.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{Channel, Error, topics};

/// What one role may do.
#[derive(Debug, Clone)]
pub struct Grants {
    /// The topics that it may send on.
    pub publish: Vec<Channel>,
    /// The topics that it may hear.
    pub subscribe: Vec<Channel>,
    /// The services that it may call.
    pub call: Vec<Channel>,
    /// The services that it may answer.
    pub serve: Vec<Channel>,
    /// Whether it may see which nodes are there.
    pub graph: bool,
    written: Written,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    publish: Vec<String>,
    subscribe: Vec<String>,
    call: Vec<String>,
    serve: Vec<String>,
    graph: bool,
}

/// Each role's grants. Everything else is denied.
#[derive(Debug, Clone)]
pub struct Policy {
    /// The grants, by the role's name.
    pub roles: BTreeMap<String, Grants>,
}

impl Policy {
    /// The policy in `config/policy`.
    pub fn built_in() -> Self {
        Self::parse(include_str!("../../../../config/policy")).expect("the tests read the policy")
    }

    /// Reads a policy. A name that matches no topic or service is an error.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let roles: BTreeMap<String, Written> =
            toml::from_str(text).map_err(|error| Error::Policy(error.message().into()))?;
        let (topics, services) = (topics::all(), topics::services());
        let grants = |(role, written): (String, Written)| {
            let grants = Grants {
                publish: expand(&written.publish, &topics)?,
                subscribe: expand(&written.subscribe, &topics)?,
                call: expand(&written.call, &services)?,
                serve: expand(&written.serve, &services)?,
                graph: written.graph,
                written,
            };
            Ok((role, grants))
        };
        Ok(Self { roles: roles.into_iter().map(grants).collect::<Result<_, Error>>()? })
    }

    /// The policy as a Markdown table.
    pub fn to_markdown(&self) -> String {
        let row = |(role, Grants { written, graph, .. }): (&String, &Grants)| {
            let cell = |names: &Vec<String>| {
                Vec::from_iter(names.iter().map(|n| format!("`{n}`"))).join(" ")
            };
            let cells =
                [&written.publish, &written.subscribe, &written.call, &written.serve].map(cell);
            format!("| {role} | {} | {} |\n", cells.join(" | "), if *graph { "yes" } else { "no" })
        };
        let head = "| Role | Publishes | Hears | Calls | Serves | Sees the graph |\n|---|---|---|---|---|---|\n";
        head.to_owned() + &String::from_iter(self.roles.iter().map(row))
    }
}

fn expand(patterns: &[String], known: &[Channel]) -> Result<Vec<Channel>, Error> {
    if let Some(idle) =
        patterns.iter().find(|p| !known.iter().any(|channel| matches(p, &channel.name)))
    {
        return Err(Error::Policy(format!("nothing of that kind is called {idle}")));
    }
    Ok(known
        .iter()
        .filter(|channel| patterns.iter().any(|p| matches(p, &channel.name)))
        .cloned()
        .collect())
}

fn matches(pattern: &str, name: &str) -> bool {
    let (wanted, parts) = (pattern.split('/'), name.split('/'));
    pattern == "/**"
        || wanted.clone().count() == parts.clone().count()
            && wanted.zip(parts).all(|(w, part)| w == "*" || w == part)
}
