//! What printed Prolog and printed Scheme have in common.
//!
//! A program has three parts: the rules, as terms; the ideas that they use, as terms too; and a
//! definition of each operator in those terms. The first two are read back, and the third is compared.

pub(crate) mod definitions;
pub(crate) mod layout;
pub(crate) mod names;
pub(crate) mod print;
pub(crate) mod read;

use kibitz_rules::Rules;
use kibitz_rules::language::Operator;

/// What a printed program says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// Its game.
    pub rules: Rules,
    /// The line of each of [`Rules::rules`].
    pub lines: Vec<usize>,
    /// What the person should know about the file.
    pub warnings: Vec<String>,
}

/// What differs between the two languages, beside their syntax.
pub(crate) struct Dialect {
    /// The program that runs it.
    pub interpreter: &'static str,
    /// What begins a line of comment.
    pub comment: &'static str,
    /// What stands for `==`.
    pub equal: &'static str,
    /// What stands for `/`.
    pub quotient: &'static str,
    /// The names that no idea can have.
    pub reserved: &'static [&'static str],
    /// Whether a character is no part of a name.
    pub ends_name: fn(char) -> bool,
}

impl Dialect {
    /// An operator's name in a program. Those with the same sign share one.
    pub fn word(&self, operator: Operator) -> &'static str {
        match operator.sign() {
            None => operator.name(),
            Some("|") => "or",
            Some(";") => "then",
            Some("&") => "and",
            Some("!") => "not",
            Some("==") => self.equal,
            Some("/") => self.quotient,
            Some(sign) => sign,
        }
    }
}
