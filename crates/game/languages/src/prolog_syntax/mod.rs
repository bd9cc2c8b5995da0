//! Prolog text as terms.

mod lexer;
mod parser;

use std::collections::HashMap;
use std::fmt;

pub(crate) use self::parser::parse;

/// A term, and the line on which it starts.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    pub node: Node,
    pub line: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum Node {
    Variable(String),
    Integer(i64),
    /// What double quotes hold.
    Text(String),
    /// A compound term, or an atom if it has no arguments.
    Call(String, Vec<Tree>),
    /// A proper list. `[A, B|Tail]` is the call `'[|]'(A, B, Tail)`.
    List(Vec<Tree>),
}

impl Tree {
    pub fn as_call(&self) -> Option<(&str, &[Tree])> {
        match &self.node {
            Node::Call(name, args) => Some((name, args)),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Tree] {
        match &self.node {
            Node::Call(_, children) | Node::List(children) => children,
            _ => &[],
        }
    }

    /// The head of a clause, and its body if it has one.
    pub fn as_clause(&self) -> (&Tree, Option<&Tree>) {
        match self.as_call() {
            Some((":-", [head, body])) => (head, Some(body)),
            _ => (self, None),
        }
    }

    /// The goals that commas join.
    pub fn conjuncts(&self) -> Vec<&Tree> {
        match self.as_call() {
            Some((",", [left, right])) => [left.conjuncts(), right.conjuncts()].concat(),
            _ => vec![self],
        }
    }

    /// Whether the terms differ at most in the names of their variables.
    pub fn is_variant_of(&self, other: &Tree) -> bool {
        self.canonical() == other.canonical()
    }

    /// A spelling that the term shares with just its variants.
    pub fn canonical(&self) -> String {
        let mut text = String::new();
        self.spell(&mut HashMap::new(), &mut text);
        text
    }

    fn spell<'a>(&'a self, numbers: &mut HashMap<&'a str, usize>, text: &mut String) {
        match &self.node {
            Node::Variable(name) => {
                let fresh = numbers.len();
                text.push('_');
                text.push_str(&numbers.entry(name).or_insert(fresh).to_string());
            }
            Node::Integer(number) => text.push_str(&number.to_string()),
            Node::Text(words) => text.push_str(&format!("{words:?}")),
            Node::Call(name, _) => {
                // The length tells where a name ends, whatever characters it has.
                text.extend([&name.len().to_string(), "'", name]);
            }
            Node::List(_) => {}
        }
        text.push('(');
        self.children().iter().for_each(|child| child.spell(numbers, text));
        text.push(')');
    }
}

/// A short form for messages.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.node {
            Node::Variable(name) => f.write_str(name),
            Node::Integer(number) => write!(f, "{number}"),
            Node::Text(words) => write!(f, "{words:?}"),
            Node::Call(name, args) => match &args[..] {
                [] => f.write_str(name),
                [left, right] if name == "-" => write!(f, "{left}-{right}"),
                _ => write!(f, "{name}(...)"),
            },
            Node::List(_) => f.write_str("[...]"),
        }
    }
}
