//! Rules as a Prolog program that SWI-Prolog runs, and back.
//!
//! ```
//! use kibitz_languages::prolog;
//! use kibitz_rules::Rules;
//!
//! let rules = Rules::read("may(place(any_kind, empty & !centre)).", None).unwrap();
//! let text = prolog::print(&rules)?;
//! assert!(text.contains("rule(may(place(any_kind, empty and not(centre))))."));
//! assert_eq!(prolog::read(&text)?.rules, rules);
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod print;
mod read;

use std::sync::LazyLock;

use kibitz_rules::language::Type;

pub use self::print::{print, rule};
pub use self::read::{is_printed, read};
use crate::programs::Dialect;
use crate::programs::definitions::{Definitions, Form, Sources};
use crate::prolog_syntax::{Tree, parse};

const PREAMBLE: &str = include_str!("definitions/preamble.pl");

const PROLOG: Dialect = Dialect {
    interpreter: "SWI-Prolog",
    comment: "%",
    equal: "=:=",
    quotient: "//",
    // An idea is a term and no predicate, so only the operators of Prolog's syntax are in its way.
    reserved: &[
        "as",
        "discontiguous",
        "div",
        "divmod",
        "dynamic",
        "initialization",
        "is",
        "means",
        "meta_predicate",
        "mod",
        "module_transparent",
        "multifile",
        "public",
        "rdiv",
        "rem",
        "table",
        "tdiv",
        "thread_initialization",
        "thread_local",
        "tnot",
        "volatile",
        "xor",
    ],
    ends_name: |c| !c.is_ascii_alphanumeric() && c != '_',
};

/// The predicates that have a clause for each operator of a type, which is their first argument.
const BY_OPERATOR: [(Type, &str); 9] = [
    (Type::Cells, "cells"),
    (Type::Ways, "way"),
    (Type::Path, "follow"),
    (Type::Number, "value"),
    (Type::Fact, "holds"),
    (Type::Move, "perform"),
    (Type::Rule, "links"),
    (Type::Cells, "remember"),
    (Type::Number, "remember"),
];

static DEFINITIONS: LazyLock<Definitions> = LazyLock::new(|| {
    Definitions::new(Sources {
        dialect: &PROLOG,
        preamble: PREAMBLE,
        files: &[
            include_str!("definitions/play.pl"),
            include_str!("definitions/board.pl"),
            include_str!("definitions/cells.pl"),
            include_str!("definitions/paths.pl"),
            include_str!("definitions/numbers.pl"),
            include_str!("definitions/moves.pl"),
            include_str!("definitions/past.pl"),
        ],
        interface: &["legal_move", "outcome", "declared_piece"],
        remembers: "remembers",
        keys: |wanted, word| {
            let predicates = BY_OPERATOR.iter().filter(|(own, _)| *own == wanted);
            predicates.map(|(_, predicate)| format!("{predicate}({word})")).collect()
        },
        forms: |text| Ok(parse(text)?.iter().map(form).collect()),
    })
});

fn form(clause: &Tree) -> Form {
    let key = key(clause).unwrap_or_else(|| clause.to_string());
    Form { key, spelling: clause.canonical(), line: clause.line }
}

/// What a clause defines, or what a directive declares.
fn key(clause: &Tree) -> Option<String> {
    let (name, args) = clause.as_clause().0.as_call()?;
    if let (":-", [directive]) = (name, args) {
        return match directive.as_call()? {
            ("op", [_, _, operator]) => Some(format!("op({operator})")),
            (_, [indicator]) => Some(indicator.children().first()?.to_string()),
            _ => None,
        };
    }
    let is_by_operator = BY_OPERATOR.iter().any(|(_, predicate)| *predicate == name);
    Some(match args.first().and_then(Tree::as_call).filter(|_| is_by_operator) {
        Some((operator, _)) => format!("{name}({operator})"),
        None => name.to_owned(),
    })
}
