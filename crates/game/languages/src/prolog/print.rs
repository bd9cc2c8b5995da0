use std::sync::Arc;

use kibitz_files::Fault;
use kibitz_rules::Rules;
use kibitz_rules::language::{Idea, Library, Operator, Term};

use super::{DEFINITIONS, PREAMBLE, PROLOG};
use crate::programs::layout::{Layout, WIDTH};
use crate::programs::names::Names;
use crate::programs::print::{self, packed};

/// The priority of a term that needs no brackets.
const TIGHTEST: u32 = 0;

/// A whole program: the rules, the ideas that they use, and the operators that those use.
pub fn print(rules: &Rules) -> Result<String, Fault> {
    let names = Names::new(rules, &PROLOG)?;
    let facts = |terms: &[Term]| packed(terms.iter().map(|term| fact(term, &names)));
    let paragraphs =
        [PREAMBLE.into(), start(rules), facts(&print::setting(rules)), facts(&rules.rules)];
    let mut text = Vec::from_iter(paragraphs.into_iter().filter(|p| !p.is_empty())).join("\n");
    text += &print::ideas(&names, &PROLOG, |idea| definition(idea, &names));
    text += &wordings(&names);
    text += &DEFINITIONS.text(rules);
    // Without this, the locale decides.
    Ok(if text.is_ascii() { text } else { format!(":- encoding(utf8).\n{text}") })
}

/// The fact that states the rule at `index` of [`Rules::rules`].
pub fn rule(rules: &Rules, index: usize) -> Result<String, Fault> {
    let term = rules.rules.get(index).ok_or_else(|| Fault::new(None, "there is no such rule"))?;
    Ok(fact(term, &Names::new(rules, &PROLOG)?))
}

fn start(rules: &Rules) -> String {
    let initial = rules.setting.initial;
    let rows = print::rows(&initial.board, ",", |letter| atom(&letter.to_string()));
    let (rows, indent) = (rows.join("],\n               ["), " ".repeat("initial_board(".len()));
    format!("initial_board([[{rows}]],\n{indent}player_{}).\n", initial.to_move)
}

fn fact(term: &Term, names: &Names) -> String {
    Layout::group("rule(", vec![layout(term, names)], ",", ").").text(0, 0)
}

fn definition(idea: &Arc<Idea>, names: &Names) -> String {
    let mut parameters = Vec::new();
    for (name, own) in &idea.parameters {
        let parameter = Term::Parameter(name.clone(), *own);
        let is_used = idea.body.parts().any(|part| *part == parameter);
        parameters.push(Layout::word(format!("{}{name}:{own}", if is_used { "" } else { "_" })));
    }
    let head = call(names.of(idea), parameters).text(0, 0);
    let head = format!("{head}:{} means", idea.body.type_of());
    let body = layout(&idea.body, names);
    if head.len() + body.length() + 2 <= WIDTH {
        format!("{head} {}.", body.text(0, 0))
    } else {
        format!("{head}\n    {}.", body.text(4, 1))
    }
}

/// The phrases of the game's own ideas. The library has those of the others.
fn wordings(names: &Names) -> String {
    let mut text = String::new();
    for idea in names.ideas().filter(|idea| !Library::standard().has(idea)) {
        for phrase in &idea.phrases {
            let (form, words) = (string(&phrase.form), string(&phrase.words));
            text += &format!("wording({}, {form}, {words}).\n", atom(names.of(idea)));
        }
    }
    if text.is_empty() { text } else { format!("\n%% The game's own ideas in English\n\n{text}") }
}

fn layout(term: &Term, names: &Names) -> Layout {
    let args = || term.args().iter().map(|arg| layout(arg, names)).collect();
    match term {
        Term::Number(number) => Layout::word(number.to_string()),
        Term::Text(text) | Term::Kind(text) => Layout::word(string(text)),
        Term::Parameter(name, _) => Layout::word(&**name),
        Term::Idea(idea, _) => call(names.of(idea), args()),
        Term::Operator(operator, _) if priority(term) == TIGHTEST => {
            call(PROLOG.word(*operator), args())
        }
        Term::Operator(..) => chain(term, names),
    }
}

/// Such as `a and b and c`.
fn chain(term: &Term, names: &Names) -> Layout {
    let own = priority(term);
    let operand = |term: &Term| match layout(term, names) {
        inner if priority(term) >= own => Layout::group("(", vec![inner], "", ")"),
        inner => inner,
    };
    let (mut items, mut rest) = (Vec::new(), term);
    while let (Term::Operator(operator, _), [left, right]) = (rest, rest.args())
        && priority(rest) == own
    {
        let sign = format!("{} ", PROLOG.word(*operator));
        items.push(Layout::group(sign, vec![operand(right)], "", ""));
        rest = left;
    }
    items.push(operand(rest));
    items.reverse();
    Layout::group("", items, "", "")
}

/// As in the preamble, and in Prolog itself.
fn priority(term: &Term) -> u32 {
    let sign =
        if let Term::Operator(operator, _) = term { Operator::sign(*operator) } else { None };
    match sign {
        Some("|") => 780,
        Some(";") => 770,
        Some("&") => 760,
        Some(">=" | ">" | "==") => 700,
        Some("+" | "-") => 500,
        Some("*" | "/") => 400,
        _ => TIGHTEST,
    }
}

fn call(name: &str, args: Vec<Layout>) -> Layout {
    if args.is_empty() {
        return Layout::word(atom(name));
    }
    Layout::group(atom(name) + "(", args, ",", ")")
}

/// For a name or a piece's letter, neither of which has a quote or a backslash.
fn atom(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase());
    if is_plain && !name.contains(PROLOG.ends_name) { name.into() } else { format!("'{name}'") }
}

fn string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:x}\\", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}
