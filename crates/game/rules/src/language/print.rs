//! Terms and ideas as a rules file has them.

use std::fmt::{self, Display, Formatter};

use super::operator::precedence;
use super::{Idea, Term};

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) | Self::Kind(text) => f.write_str(&quoted(text)),
            Self::Parameter(name, _) => f.write_str(name),
            Self::Idea(idea, args) => call(f, &idea.name, args),
            Self::Operator(operator, args) => match (operator.sign(), &args[..]) {
                (Some(sign), [only]) => write!(f, "{sign}{}", operand(only, level(self))),
                (Some(sign), [left, right]) => {
                    let space = if sign == ";" { "" } else { " " };
                    let (left, right) =
                        (operand(left, level(self)), operand(right, level(self) + 1));
                    write!(f, "{left}{space}{sign} {right}")
                }
                _ => call(f, operator.name(), args),
            },
        }
    }
}

impl Display for Idea {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for line in self.comment.lines() {
            writeln!(f, "# {line}")?;
        }
        write!(f, "{} ", self.body.type_of())?;
        let parameters = self.parameters.iter().map(|(name, own)| format!("{name}: {own}"));
        call(f, &self.name, &Vec::from_iter(parameters))?;
        write!(f, " = {}", self.body)?;
        for phrase in &self.phrases {
            write!(f, "\n    {} {}", phrase.form, quoted(&phrase.words))?;
        }
        f.write_str(".")
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn call(f: &mut Formatter<'_>, name: &str, args: &[impl Display]) -> fmt::Result {
    match args {
        [] => f.write_str(name),
        _ => write!(f, "{name}({})", Vec::from_iter(args.iter().map(|a| a.to_string())).join(", ")),
    }
}

fn level(term: &Term) -> u8 {
    match term {
        Term::Operator(operator, _) => operator.sign().and_then(precedence).unwrap_or(u8::MAX),
        _ => u8::MAX,
    }
}

/// In brackets, unless it binds at least as tightly as `least`.
fn operand(term: &Term, least: u8) -> String {
    if level(term) < least { format!("({term})") } else { term.to_string() }
}
