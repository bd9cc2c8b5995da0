//! Prolog tokens as terms, with the standard operators and the infix ones that the text declares.

use std::collections::HashMap;
use std::iter::Peekable;

use kibitz_files::Fault;

use super::lexer::{Token, tokens};
use super::{Node, Tree};

/// How deep terms may nest. Each condition of a clause is a level; real clauses have about ten.
const MAX_DEPTH: usize = 200;
const CLAUSE_PRIORITY: u32 = 1200;
const ARGUMENT_PRIORITY: u32 = 999;

/// The clauses and directives of a Prolog text. Each `_` becomes a variable of its own.
pub(crate) fn parse(text: &str) -> Result<Vec<Tree>, Fault> {
    let tokens = tokens(text)?.into_iter().peekable();
    let mut parser = Parser { tokens, line: 1, blanks: 0, declared: HashMap::new() };
    let mut clauses = Vec::new();
    while parser.tokens.peek().is_some() {
        let clause = parser.term(CLAUSE_PRIORITY, 0)?;
        parser.expect(&Token::FullStop, "a comma or a full stop")?;
        parser.declared.extend(declaration(&clause));
        clauses.push(clause);
    }
    Ok(clauses)
}

/// The infix operator that `:- op(700, xfx, name)` declares, with its priorities.
fn declaration(clause: &Tree) -> Option<(String, (u32, u32))> {
    let (":-", [goal]) = clause.as_call()? else { return None };
    let ("op", [priority, kind, name]) = goal.as_call()? else { return None };
    let Node::Integer(priority @ 1..=1200) = priority.node else { return None };
    let right_most = match kind.as_call()? {
        ("xfy", []) => priority,
        ("xfx" | "yfx", []) => priority - 1,
        _ => return None,
    };
    Some((name.as_call()?.0.to_owned(), (priority as u32, right_most as u32)))
}

/// An infix operator's priority, and the highest that its right side may have.
fn infix(name: &str) -> Option<(u32, u32)> {
    Some(match name {
        ":-" | "-->" => (1200, 1199),
        ";" => (1100, 1100),
        "->" | "*->" => (1050, 1050),
        "," => (1000, 1000),
        "=" | "\\=" | "==" | "\\==" | "=:=" | "=\\=" | "<" | ">" | "=<" | ">=" | "is" | "=.."
        | "@<" | "@>" | "@=<" | "@>=" => (700, 699),
        "+" | "-" | "/\\" | "\\/" => (500, 499),
        "*" | "/" | "//" | "mod" | "rem" | "<<" | ">>" => (400, 399),
        "^" | ":" | "**" => (200, 200),
        _ => return None,
    })
}

/// The highest priority that a prefix operator's argument may have.
fn prefix(name: &str) -> Option<u32> {
    match name {
        ":-" | "?-" => Some(1199),
        "dynamic" | "discontiguous" | "table" | "initialization" => Some(1149),
        "\\+" => Some(900),
        "-" | "+" | "\\" => Some(200),
        _ => None,
    }
}

struct Parser {
    tokens: Peekable<std::vec::IntoIter<(Token, usize)>>,
    /// The line of the last token taken.
    line: usize,
    blanks: usize,
    declared: HashMap<String, (u32, u32)>,
}

impl Parser {
    fn term(&mut self, most: u32, mut depth: usize) -> Result<Tree, Fault> {
        let mut left = self.operand(depth)?;
        loop {
            let name = match self.tokens.peek() {
                Some((Token::Atom(name) | Token::Functor(name), _)) => name.clone(),
                Some((Token::Punctuation(','), _)) => ",".to_owned(),
                _ => return Ok(left),
            };
            let priorities = infix(&name).or_else(|| self.declared.get(&name).copied());
            let Some((_, right_most)) = priorities.filter(|&(priority, _)| priority <= most) else {
                return Ok(left);
            };
            // In `a:-(b, c)` the operator and the bracket were read as one token.
            if let Some((token @ Token::Functor(_), _)) = self.tokens.peek_mut() {
                *token = Token::Punctuation('(');
            } else {
                self.take("an operator")?;
            }
            depth += 1;
            let (line, right) = (left.line, self.term(right_most, depth)?);
            left = Tree { node: Node::Call(name, vec![left, right]), line };
        }
    }

    fn operand(&mut self, depth: usize) -> Result<Tree, Fault> {
        if depth > MAX_DEPTH {
            let cause = format!("terms nest too deeply: the limit is {MAX_DEPTH} levels");
            return Err(Fault::new(self.line, cause));
        }
        let token = self.take("a term")?;
        let line = self.line;
        let node = match token {
            Token::Integer(number) => Node::Integer(number),
            Token::Text(words) => Node::Text(words),
            Token::Variable(name) if name == "_" => {
                self.blanks += 1;
                Node::Variable(format!("_#{}", self.blanks))
            }
            Token::Variable(name) => Node::Variable(name),
            Token::Functor(name) => {
                let args = self.arguments(depth)?;
                self.expect(&Token::Punctuation(')'), "a comma or `)`")?;
                Node::Call(name, args)
            }
            Token::Atom(name) => self.after_atom(name, depth)?,
            Token::Punctuation('(') => {
                let inner = self.term(CLAUSE_PRIORITY, depth + 1)?;
                self.expect(&Token::Punctuation(')'), "`)`")?;
                inner.node
            }
            Token::Punctuation('[') => self.list(depth)?,
            other => return Err(self.unexpected("a term", &other.to_string())),
        };
        Ok(Tree { node, line })
    }

    fn after_atom(&mut self, name: String, depth: usize) -> Result<Node, Fault> {
        let stands_alone = matches!(
            self.tokens.peek(),
            None | Some((Token::FullStop | Token::Punctuation(')' | ']' | ',' | '|'), _))
        );
        let Some(most) = prefix(&name).filter(|_| !stands_alone) else {
            return Ok(Node::Call(name, Vec::new()));
        };
        let argument = self.term(most, depth + 1)?;
        Ok(match argument.node {
            Node::Integer(number) if name == "-" => Node::Integer(-number),
            _ => Node::Call(name, vec![argument]),
        })
    }

    fn list(&mut self, depth: usize) -> Result<Node, Fault> {
        if self.skip(']') {
            return Ok(Node::List(Vec::new()));
        }
        let mut items = self.arguments(depth)?;
        let has_tail = self.skip('|');
        if has_tail {
            items.push(self.term(ARGUMENT_PRIORITY, depth + 1)?);
        }
        self.expect(&Token::Punctuation(']'), "a comma or `]`")?;
        Ok(if has_tail { Node::Call("[|]".to_owned(), items) } else { Node::List(items) })
    }

    fn arguments(&mut self, depth: usize) -> Result<Vec<Tree>, Fault> {
        let mut arguments = vec![self.term(ARGUMENT_PRIORITY, depth + 1)?];
        while self.skip(',') {
            arguments.push(self.term(ARGUMENT_PRIORITY, depth + 1)?);
        }
        Ok(arguments)
    }

    fn skip(&mut self, c: char) -> bool {
        self.tokens.next_if(|(token, _)| *token == Token::Punctuation(c)).is_some()
    }

    fn take(&mut self, wanted: &str) -> Result<Token, Fault> {
        let (token, line) =
            self.tokens.next().ok_or_else(|| self.unexpected(wanted, "the end of the file"))?;
        self.line = line;
        Ok(token)
    }

    /// What is missing belongs after the last token, so that token's line is the one reported.
    fn expect(&mut self, token: &Token, wanted: &str) -> Result<(), Fault> {
        match self.tokens.peek().cloned() {
            Some((found, _)) if found != *token => Err(self.unexpected(wanted, &found.to_string())),
            _ => self.take(wanted).map(drop),
        }
    }

    fn unexpected(&self, wanted: &str, found: &str) -> Fault {
        Fault::untyped(self.line, format!("syntax error: expected {wanted}, but found {found}"))
    }
}
