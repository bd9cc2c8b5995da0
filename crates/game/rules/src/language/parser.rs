//! From a rules file's tokens to its definitions and statements.

use std::collections::HashSet;
use std::sync::Arc;

use kibitz_files::Fault;

use super::lexer::{Class, Token, tokens};
use super::operator::precedence;
use super::{Idea, Library, MAX_DEPTH, Operator, Phrase, Term, Type};

/// A term of the type `rule`, and where it stood.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    /// What it says.
    pub term: Term,
    /// If it was read from a file.
    pub line: Option<usize>,
}

/// What a rules file has.
#[derive(Debug, Clone)]
pub struct Source {
    /// The library that it was read with, and its own definitions.
    pub library: Library,
    /// In their order.
    pub statements: Vec<Statement>,
}

impl Library {
    /// Reads definitions and statements, or gives the fault in each one that has any.
    pub fn read(self, text: &str) -> Result<Source, Vec<Fault>> {
        let tokens = tokens(text).map_err(|fault| vec![fault])?;
        let (mut source, mut faults) = (Source { library: self, statements: Vec::new() }, vec![]);
        let (mut rest, mut used) = (&tokens[..], HashSet::new());
        while rest[0].class != Class::End {
            let mut parser = Parser { rest, library: &source.library, parameters: Vec::new() };
            let item = parser.item().and_then(|item| item.noting_uses(&mut used, rest[0].line));
            match item {
                Ok(Item::Statement(statement)) => source.statements.push(statement),
                Ok(Item::Definition(idea)) => source.library.define(idea),
                Ok(Item::Wording(idea)) => source.library.add_wording(idea),
                Err(fault) => faults.push(fault),
            }
            let stop = rest.iter().position(|token| token.is("."));
            rest = &rest[stop.map_or(rest.len() - 1, |stop| stop + 1)..];
        }
        if faults.is_empty() { Ok(source) } else { Err(faults) }
    }

    /// The one term that `text` spells.
    pub fn term(&self, text: &str) -> Result<Term, Fault> {
        self.pattern(text, Vec::new())
    }

    /// The same, where `text` may use `parameters`, which [`Term::with`] later fills in.
    pub fn pattern(&self, text: &str, parameters: Vec<(Arc<str>, Type)>) -> Result<Term, Fault> {
        let tokens = tokens(text)?;
        let mut parser = Parser { rest: &tokens, library: self, parameters };
        let term = parser.term(1, 0)?;
        if parser.rest[0].class == Class::End { Ok(term) } else { Err(parser.expected("no more")) }
    }
}

enum Item {
    Statement(Statement),
    Definition(Idea),
    /// A definition with no body, which gives an operator its phrases.
    Wording(Idea),
}

impl Item {
    /// Adds the names of its ideas to `used`, and fails if it would give one of them a second meaning.
    fn noting_uses(self, used: &mut HashSet<String>, line: usize) -> Result<Self, Fault> {
        let (Self::Statement(Statement { term, .. })
        | Self::Definition(Idea { body: term, .. })
        | Self::Wording(Idea { body: term, .. })) = &self;
        for part in term.parts() {
            if let Term::Idea(idea, _) = part
                && !used.contains(&idea.name)
            {
                used.insert(idea.name.clone());
            }
        }
        match &self {
            Self::Definition(Idea { name, .. }) if used.contains(name) => {
                Err(Fault::new(line, format!("{name} has already been used with another meaning")))
            }
            _ => Ok(self),
        }
    }
}

struct Parser<'a> {
    /// It ends with the end.
    rest: &'a [Token<'a>],
    library: &'a Library,
    parameters: Vec<(Arc<str>, Type)>,
}

impl<'a> Parser<'a> {
    fn item(&mut self) -> Result<Item, Fault> {
        let first = self.rest[0];
        let item = match self.rest {
            [_, name, ..] if first.class == Class::Word && name.class == Class::Word => {
                self.definition()?
            }
            _ => {
                let term = self.typed(Type::Rule, "a statement")?;
                Item::Statement(Statement { term, line: Some(first.line) })
            }
        };
        self.expect(".").map(|()| item)
    }

    fn definition(&mut self) -> Result<Item, Fault> {
        let (comment, result) = (self.rest[0].comment(), self.type_name()?);
        let Token { text: name, line, .. } = self.name("a name in small letters", 'a'..='z')?;
        if self.takes("(") {
            self.parameter()?;
            while self.takes(",") {
                self.parameter()?;
            }
            self.expect(")")?;
        }
        let is_wording = !self.rest[0].is("=") && Operator::find(name).is_some();
        let body = if is_wording {
            let args =
                self.parameters.iter().map(|(name, own)| Term::Parameter(name.clone(), *own));
            self.library.call(name, args.collect()).map_err(|cause| Fault::new(line, cause))?
        } else {
            self.library.check_free(name).map_err(|cause| Fault::new(line, cause))?;
            self.expect("=")?;
            self.typed(result, name)?
        };
        self.check_depth(self.library.nesting(&body))?;
        let mut phrases = Vec::new();
        while let [form, words, ..] = self.rest
            && (form.class, words.class) == (Class::Word, Class::Quotation)
        {
            phrases.push(Phrase { form: form.text.into(), words: words.unescaped() });
            self.rest = &self.rest[2..];
        }
        let parameters = std::mem::take(&mut self.parameters);
        let idea = Idea { name: name.into(), parameters, body, phrases, comment };
        Ok(if is_wording { Item::Wording(idea) } else { Item::Definition(idea) })
    }

    fn parameter(&mut self) -> Result<(), Fault> {
        let Token { text, line, .. } = self.name("a name with a capital", 'A'..='Z')?;
        if self.parameters.iter().any(|(name, _)| **name == *text) {
            return Err(Fault::new(line, format!("two parameters are called {text}")));
        }
        self.expect(":")?;
        let own = self.type_name()?;
        self.parameters.push((text.into(), own));
        Ok(())
    }

    fn type_name(&mut self) -> Result<Type, Fault> {
        let found = Type::ALL.into_iter().find(|own| own.name() == self.rest[0].text);
        let names = || format!("a type ({})", Type::ALL.map(Type::name).join(", "));
        let found = found.ok_or_else(|| self.expected(&names()))?;
        self.advance();
        Ok(found)
    }

    fn name(
        &mut self,
        what: &str,
        initials: std::ops::RangeInclusive<char>,
    ) -> Result<Token<'a>, Fault> {
        let Token { class, text, .. } = self.rest[0];
        let is_name = class == Class::Word && text.starts_with(|c| initials.contains(&c));
        if is_name { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    fn typed(&mut self, wanted: Type, what: &str) -> Result<Term, Fault> {
        let (line, term) = (self.rest[0].line, self.term(1, 0)?);
        super::library::fit(term, wanted)
            .map_err(|cause| Fault::new(line, format!("{what} {cause}")))
    }

    /// A term whose signs bind at least as tightly as `level`.
    fn term(&mut self, level: u8, depth: usize) -> Result<Term, Fault> {
        let mut left = self.operand(depth)?;
        while let Token { class: Class::Sign, text, line, .. } = self.rest[0]
            && let Some(own) = precedence(text).filter(|&own| own >= level && text != "!")
        {
            self.advance();
            let right = self.term(own + 1, depth + 1)?;
            left = match text {
                "<=" => signed(">=", vec![right, left], line)?,
                "<" => signed(">", vec![right, left], line)?,
                _ => signed(text, vec![left, right], line)?,
            };
            self.check_depth(depth + left.depth())?;
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Term, Fault> {
        self.check_depth(depth)?;
        let Token { class, text, line, .. } = self.rest[0];
        match (class, text) {
            (Class::Quotation, _) => Ok(Term::text(&self.advance().unescaped())),
            (Class::Number, _) => self.number().map(Term::Number),
            (Class::Word, _) => self.call(depth),
            _ if self.takes("-") => self.number().map(|number| Term::Number(-number)),
            _ if self.takes("!") => signed("!", vec![self.operand(depth + 1)?], line),
            _ if self.takes("(") => {
                let term = self.term(1, depth + 1)?;
                self.expect(")").map(|()| term)
            }
            _ => Err(self.expected("a term")),
        }
    }

    fn number(&mut self) -> Result<i32, Fault> {
        const MAX: i32 = 1_000_000;
        let token = Some(self.rest[0]).filter(|token| token.class == Class::Number);
        let number = token.and_then(|token| token.text.parse().ok()).filter(|&n| n <= MAX);
        let number = number.ok_or_else(|| self.expected(&format!("a number up to {MAX}")))?;
        self.advance();
        Ok(number)
    }

    fn call(&mut self, depth: usize) -> Result<Term, Fault> {
        let Token { text, line, .. } = self.advance();
        if let Some((name, own)) = self.parameters.iter().find(|(name, _)| **name == *text) {
            return Ok(Term::Parameter(name.clone(), *own));
        }
        let mut args = Vec::new();
        if self.takes("(") {
            args.push(self.term(1, depth + 1)?);
            while self.takes(",") {
                args.push(self.term(1, depth + 1)?);
            }
            self.expect(")")?;
        }
        self.library.call(text, args).map_err(|cause| Fault::new(line, cause))
    }

    fn check_depth(&self, depth: usize) -> Result<(), Fault> {
        let cause = || format!("this nests too deep: the limit is {MAX_DEPTH}");
        if depth > MAX_DEPTH { Err(Fault::new(self.rest[0].line, cause())) } else { Ok(()) }
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.rest[0];
        self.rest = &self.rest[usize::from(token.class != Class::End)..];
        token
    }

    fn takes(&mut self, sign: &str) -> bool {
        self.rest[0].is(sign) && self.advance().is(sign)
    }

    fn expect(&mut self, sign: &str) -> Result<(), Fault> {
        if self.takes(sign) { Ok(()) } else { Err(self.expected(&format!("\"{sign}\""))) }
    }

    fn expected(&self, what: &str) -> Fault {
        let found = match self.rest[0] {
            Token { class: Class::End, .. } => "the end of the file".into(),
            Token { text, .. } => format!("\"{text:.40}\""),
        };
        Fault::new(self.rest[0].line, format!("expected {what}, and found {found}"))
    }
}

/// The operator that `sign` stands for with such arguments.
fn signed(sign: &str, args: Vec<Term>, line: usize) -> Result<Term, Fault> {
    let types = Vec::from_iter(args.iter().map(|arg| Some(arg.type_of())));
    let fits =
        |operator: &&Operator| operator.sign() == Some(sign) && operator.parameters() == types;
    let names = || Vec::from_iter(types.iter().flatten().map(|own| own.name())).join(" and ");
    match Operator::ALL.iter().find(fits) {
        Some(operator) => Ok(operator.of(args)),
        None => Err(Fault::new(line, format!("\"{sign}\" does not go with {}", names()))),
    }
}
