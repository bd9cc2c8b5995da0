use kibitz_board::Player;
use kibitz_files::{Fault, rules_text};
use kibitz_rules::language::{MAX_DEPTH, Phrase};

use super::syntax::{parse, unquoted};
use super::{CHAINS, DEFINITIONS, SCHEME, form};
use crate::programs::File;
use crate::programs::read::{Program, WrittenIdea};
use crate::prolog_syntax::{Node, Tree};
use crate::sexp::Sexp;

/// The game of a printed program, with any edits to its rules, its setting and its ideas. For any other
/// Scheme the fault is [untyped](Fault::is_untyped): only Guile can run it.
pub fn read(text: &str) -> Result<File, Fault> {
    let text = rules_text(text)?;
    let forms = parse(text).map_err(|fault| Fault { is_untyped: true, ..fault })?;
    let mut program = Program::default();
    for (sexp, line) in forms {
        let misshapen = |shape: &str| Fault::untyped(line, format!("this is not like {shape}"));
        match sexp.as_call() {
            Some(("rule", [term])) => {
                let rule = tree(term, line, 0);
                program.rules.push(rule.ok_or_else(|| misshapen("(rule (name ...))"))?);
            }
            Some(("idea", parts)) => {
                let idea = idea(parts, line);
                program
                    .ideas
                    .push(idea.ok_or_else(|| misshapen("(idea type (name (Name type)) ...)"))?);
            }
            Some(("define", [Sexp::Word(name), board]))
                if name == "initial-board" && program.board.is_none() =>
            {
                let rows = rows(board).ok_or_else(|| misshapen("'((x none))"))?;
                program.board = Some((rows, line));
            }
            Some(("define", [Sexp::Word(name), player]))
                if name == "first-player" && program.first_player.is_none() =>
            {
                program.first_player = Some(side(player).ok_or_else(|| misshapen("'x"))?);
            }
            _ => program.forms.push(form(&sexp, line)),
        }
    }
    if program.rules.is_empty() && program.forms.is_empty() {
        return Err(Fault::untyped(None, "there are no rules"));
    }
    program.file(text, &SCHEME, &DEFINITIONS)
}

fn idea(parts: &[Sexp], line: usize) -> Option<WrittenIdea> {
    let [result, head, body, wordings @ ..] = parts else { return None };
    let (name, args) = head.as_call()?;
    let (mut parameters, mut phrases) = (Vec::new(), Vec::new());
    for (name, own) in pairs(args)? {
        parameters.push((name.to_owned(), own.to_owned()));
    }
    for (form, words) in pairs(wordings)? {
        phrases.push(Phrase { form: form.to_owned(), words: unquoted(words)? });
    }
    let (name, result) = (name_of(name)?, result.as_word()?.to_owned());
    Some(WrittenIdea { name, parameters, result, body: tree(body, line, 0)?, phrases, line })
}

/// The words of lists that have two each.
fn pairs(lists: &[Sexp]) -> Option<Vec<(&str, &str)>> {
    let mut all = Vec::new();
    for list in lists {
        let [one, another] = list.items() else { return None };
        all.push((one.as_word()?, another.as_word()?));
    }
    Some(all)
}

fn tree(sexp: &Sexp, line: usize, depth: usize) -> Option<Tree> {
    let (word, args) = sexp.as_call()?;
    let node = match sexp {
        Sexp::List(_) if args.is_empty() => return None,
        Sexp::List(_) => return call(&name_of(word)?, args, line, depth),
        _ if word.starts_with('"') => Node::Text(unquoted(word)?),
        _ if word.starts_with(|c: char| c.is_ascii_uppercase()) => Node::Variable(word.into()),
        _ => match word.parse() {
            Ok(number) => Node::Integer(number),
            Err(_) => Node::Call(name_of(word)?, Vec::new()),
        },
    };
    Some(Tree { node, line })
}

fn call(name: &str, args: &[Sexp], line: usize, depth: usize) -> Option<Tree> {
    let trees = match args {
        _ if depth > MAX_DEPTH => return None,
        [others @ .., last] if others.len() > 1 && CHAINS.contains(&name) => {
            vec![call(name, others, line, depth + 1)?, tree(last, line, depth + 1)?]
        }
        _ => args.iter().map(|arg| tree(arg, line, depth + 1)).collect::<Option<_>>()?,
    };
    Some(Tree { node: Node::Call(name.to_owned(), trees), line })
}

/// The name that a symbol spells, unless Guile might take it for something else.
fn name_of(symbol: &str) -> Option<String> {
    let is_plain = symbol.chars().all(|c| c.is_ascii_alphanumeric() || "_-+*/<=>".contains(c));
    // An underscore becomes a hyphen, which no name has: to Guile it is another symbol too.
    let exchanged = |c| match c {
        '-' if symbol.len() > 1 => '_',
        '_' => '-',
        _ => c,
    };
    is_plain.then(|| symbol.chars().map(exchanged).collect())
}

fn quotation(sexp: &Sexp) -> Option<&Sexp> {
    if let ("quote", [quoted]) = sexp.as_call()? { Some(quoted) } else { None }
}

fn rows(board: &Sexp) -> Option<Vec<Vec<String>>> {
    let words = |row: &Sexp| row.items().iter().map(|word| Some(word.as_word()?.into())).collect();
    quotation(board)?.items().iter().map(words).collect()
}

fn side(player: &Sexp) -> Option<Player> {
    let name = quotation(player)?.as_word()?;
    Player::BOTH.into_iter().find(|side| side.to_string() == name)
}
