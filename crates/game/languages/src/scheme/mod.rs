//! Rules as a Scheme program that GNU Guile runs, and back.
//!
//! ```
//! use kibitz_languages::scheme;
//! use kibitz_rules::Rules;
//!
//! let rules = Rules::read("may(place(any_kind, empty & !centre)).", None).unwrap();
//! let text = scheme::print(&rules)?;
//! assert!(text.contains("(rule (may (place any-kind (and empty (not centre)))))"));
//! assert_eq!(scheme::read(&text)?.rules, rules);
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod print;
mod read;
mod syntax;

use std::sync::LazyLock;

use kibitz_rules::language::Type;

pub use self::print::print;
pub use self::read::read;
use crate::programs::Dialect;
use crate::programs::definitions::{Definitions, Form, Sources};
use crate::sexp::Sexp;

const PREAMBLE: &str = include_str!("definitions/preamble.scm");

const SCHEME: Dialect = Dialect {
    interpreter: "Guile",
    comment: ";;",
    equal: "=",
    quotient: "quotient",
    // An idea is quoted data, so its name is in no binding's way.
    reserved: &[],
    ends_name: |c| c.is_whitespace() || "()".contains(c),
};

/// The operators that take any number of arguments, and join them from the left.
const CHAINS: [&str; 6] = ["and", "or", "then", "+", "-", "*"];

static DEFINITIONS: LazyLock<Definitions> = LazyLock::new(|| {
    Definitions::new(Sources {
        dialect: &SCHEME,
        preamble: PREAMBLE,
        files: &[
            include_str!("definitions/play.scm"),
            include_str!("definitions/board.scm"),
            include_str!("definitions/cells.scm"),
            include_str!("definitions/paths.scm"),
            include_str!("definitions/numbers.scm"),
            include_str!("definitions/moves.scm"),
            include_str!("definitions/past.scm"),
        ],
        interface: &["legal-moves", "outcome", "declared-pieces", "define-operator"],
        remembers: "remembers?",
        keys: |own, word| {
            let own = if own == Type::Rule { "links" } else { own.name() };
            vec![format!("{own}({})", symbol(word))]
        },
        forms: |text| {
            Ok(syntax::parse(text)?.iter().map(|(sexp, line)| form(sexp, *line)).collect())
        },
    })
});

/// A name as Scheme spells it, with `-` for `_`.
fn symbol(name: &str) -> String {
    name.replace('_', "-")
}

fn form(sexp: &Sexp, line: usize) -> Form {
    fn name(head: &Sexp) -> &str {
        head.as_call().map_or("this", |(name, _)| name)
    }
    let key = match sexp.as_call() {
        Some(("define" | "define-syntax-rule", [head, ..])) => name(head).to_owned(),
        Some(("define-operator", [own, head, ..])) => format!("{}({})", name(own), name(head)),
        _ => name(sexp).to_owned(),
    };
    Form { key, spelling: sexp.to_string(), line }
}
