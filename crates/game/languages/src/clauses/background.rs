//! The background as Prolog text. Stored rules files hold copies of these definitions and are
//! compared with them, so a definition may be added but never changed.

use std::sync::LazyLock;

use crate::prolog_syntax::{Tree, parse};

/// One paragraph of `background.pl`: all the clauses of one predicate.
pub(super) struct Definition {
    pub name: String,
    pub arity: usize,
    pub clauses: Vec<Tree>,
}

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let definition = |text: &str| {
        let clauses = parse(text).ok()?;
        let (name, args) = clauses.first()?.as_clause().0.as_call()?;
        Some(Definition { name: name.to_owned(), arity: args.len(), clauses })
    };
    let paragraphs = super::BACKGROUND.split("\n\n");
    paragraphs.map(|text| definition(text).expect("each paragraph defines a predicate")).collect()
});

pub(super) fn find(name: &str, arity: usize) -> Option<&'static Definition> {
    DEFINITIONS.iter().find(|definition| definition.name == name && definition.arity == arity)
}

/// The definitions that the predicates with these names need, directly or not.
pub(super) fn needed_by(mut waiting: Vec<&str>) -> Vec<&'static Definition> {
    let mut used = Vec::new();
    while let Some(name) = waiting.pop() {
        if !used.contains(&name) {
            used.push(name);
            let definitions = DEFINITIONS.iter().filter(|definition| definition.name == name);
            waiting.extend(definitions.flat_map(Definition::calls));
        }
    }
    DEFINITIONS.iter().filter(|definition| used.contains(&definition.name.as_str())).collect()
}

impl Definition {
    /// The name of every compound term in it. Arities are left out, as `maplist` adds arguments.
    pub fn calls(&self) -> Vec<&str> {
        let (mut trees, mut names) = (Vec::from_iter(&self.clauses), Vec::new());
        while let Some(tree) = trees.pop() {
            names.extend(tree.as_call().filter(|(_, args)| !args.is_empty()).map(|(name, _)| name));
            trees.extend(tree.children());
        }
        names
    }
}

/// Whether the background defines or calls something of this name.
pub(super) fn mentions(name: &str) -> bool {
    DEFINITIONS.iter().any(|definition| definition.calls().contains(&name))
}
