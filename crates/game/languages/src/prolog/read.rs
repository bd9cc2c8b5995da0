use kibitz_board::Player;
use kibitz_files::{Fault, rules_text};
use kibitz_rules::language::Phrase;

use super::{DEFINITIONS, PROLOG, form};
use crate::programs::File;
use crate::programs::read::{Program, WrittenIdea};
use crate::prolog_syntax::{Node, Tree, parse};

/// Whether `text` has the shape of a printed program, as it does if it declares the operator `means`.
/// It takes no parsing.
pub fn is_printed(text: &str) -> bool {
    let declares = |line: &str| {
        let mut signs = line.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}');
        ":-op(800,xfx,means).".chars().all(|sign| signs.next() == Some(sign))
    };
    text.lines().any(declares)
}

/// The game of a printed program, with any edits to its rules, its setting and its ideas. If anything
/// else is added or changed, the fault is [untyped](Fault::is_untyped): only SWI-Prolog can run it.
pub fn read(text: &str) -> Result<File, Fault> {
    let text = rules_text(text)?;
    let (mut program, mut wordings) = (Program::default(), Vec::new());
    for clause in parse(text)? {
        let line = clause.line;
        let misshapen = |shape: &str| Fault::untyped(line, format!("this is not like {shape}"));
        match clause.as_call() {
            Some(("rule", [term])) => program.rules.push(term.clone()),
            Some(("means", [head, body])) => {
                let idea = idea(head, body);
                program
                    .ideas
                    .push(idea.ok_or_else(|| misshapen("name(Name:type):type means ..."))?);
            }
            Some(("wording", args)) => {
                let wording = wording(args).map(|(name, phrase)| (name, phrase, line));
                wordings.push(wording.ok_or_else(|| misshapen("wording(name, \"say\", \"...\")"))?);
            }
            Some(("initial_board", [board, player])) if program.board.is_none() => {
                let start = rows(board).zip(side(player));
                let (rows, first) =
                    start.ok_or_else(|| misshapen("initial_board([[x, none]], player_x)"))?;
                (program.board, program.first_player) = (Some((rows, line)), Some(first));
            }
            Some((":-", [goal])) if is_encoding(goal) => {}
            _ => program.forms.push(form(&clause)),
        }
    }
    for (name, phrase, line) in wordings {
        let idea = program.ideas.iter_mut().find(|idea| idea.name == name);
        let unknown = || Fault::new(line, format!("no idea is called {name:.40}"));
        idea.ok_or_else(unknown)?.phrases.push(phrase);
    }
    program.file(text, &PROLOG, &DEFINITIONS)
}

fn is_encoding(goal: &Tree) -> bool {
    matches!(goal.as_call(), Some(("encoding", [name])) if name.as_call().is_some_and(|n| n.0 == "utf8"))
}

fn idea(head: &Tree, body: &Tree) -> Option<WrittenIdea> {
    let (call, result) = typed(head)?;
    let (name, args) = call.as_call()?;
    let mut parameters = Vec::new();
    for arg in args {
        let (Tree { node: Node::Variable(name), .. }, own) = typed(arg)? else { return None };
        parameters.push((name.strip_prefix('_').unwrap_or(name).to_owned(), own));
    }
    let (name, body) = (name.to_owned(), body.clone());
    Some(WrittenIdea { name, parameters, result, body, phrases: Vec::new(), line: head.line })
}

/// The two sides of `Term:type`.
fn typed(tree: &Tree) -> Option<(&Tree, String)> {
    let (":", [term, own]) = tree.as_call()? else { return None };
    Some((term, atom(own)?))
}

fn wording(args: &[Tree]) -> Option<(String, Phrase)> {
    let [name, Tree { node: Node::Text(form), .. }, Tree { node: Node::Text(words), .. }] = args
    else {
        return None;
    };
    Some((atom(name)?, Phrase { form: form.clone(), words: words.clone() }))
}

fn rows(board: &Tree) -> Option<Vec<Vec<String>>> {
    list(board)?.iter().map(|row| list(row)?.iter().map(atom).collect()).collect()
}

fn side(player: &Tree) -> Option<Player> {
    let name = atom(player)?;
    Player::BOTH.into_iter().find(|side| name == format!("player_{side}"))
}

fn list(tree: &Tree) -> Option<&[Tree]> {
    if let Node::List(items) = &tree.node { Some(items) } else { None }
}

fn atom(tree: &Tree) -> Option<String> {
    tree.as_call().filter(|(_, args)| args.is_empty()).map(|(name, _)| name.to_owned())
}
