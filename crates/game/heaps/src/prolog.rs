//! A formula as a Prolog program that defines `p_position(+Numbers)`.

use kibitz_files::{Fault, rules_text};

use crate::formula::{Grouping, Operator, Part, Term};
use crate::{Formula, MAX_LENGTH};

/// The comment that gives the formula.
const HEADING: &str = "% The player who has just moved wins when ";

/// The background, by the words that show a need for it.
const BACKGROUND: [(&str, &str); 4] = [
    (
        "xor_list(",
        "xor_list([], 0).\nxor_list([First|Rest], Xor) :- xor_list(Rest, Others), Xor is First xor Others.",
    ),
    (
        "product_list(",
        "product_list([], 1).\nproduct_list([First|Rest], Product) :- product_list(Rest, Others), Product is First * Others.",
    ),
    ("end_pair(", "end_pair(Numbers, A, B) :- reverse(Numbers, Reversed), pair(Reversed, B, A)."),
    ("pair(", "pair([A, B|_], A, B).\npair([_, _|Rest], A, B) :- pair(Rest, A, B)."),
];

/// The whole program, for positions of `length` numbers. A formula of folds alone takes any length.
pub fn print(formula: &Formula, length: usize) -> String {
    let terms = formula.walk();
    let folds = Vec::from_iter(terms.iter().copied().filter(|term| matches!(term, Term::Fold(..))));
    let operand = |term: &Term| match folds.iter().position(|&fold| fold == term) {
        Some(index) => format!("Fold{}", index + 1),
        None => term.to_string().to_uppercase(),
    };
    let spell = |term: &Term| {
        term.spell(
            |operator| if operator == Operator::Over { "div" } else { operator.sign() },
            &operand,
        )
    };
    let guards = |terms: Vec<&Term>| {
        let guard = |term: &Term| match term {
            Term::Apply(operator, sides)
                if operator.divides() && !matches!(sides[1], Term::Constant(1..)) =>
            {
                Some(format!("{} > 0", spell(&sides[1])))
            }
            _ => None,
        };
        Vec::from_iter(terms.into_iter().filter_map(guard))
    };

    let column = |index| {
        if terms.contains(&&Term::Column(index)) { format!("V{}", index + 1) } else { "_".into() }
    };
    let columns = Vec::from_iter((0..length.max(formula.columns())).map(column)).join(", ");
    let mut goals = Vec::from_iter(formula.has_columns().then(|| format!("Numbers = [{columns}]")));
    for (index, &fold) in
        folds.iter().enumerate().filter(|&(index, fold)| !folds[..index].contains(fold))
    {
        let (Term::Fold(operator, grouping, body), number) = (fold, index + 1) else { continue };
        let (each, name) = (generator(*grouping, body), operator.fold_name().unwrap_or_default());
        goals.extend(guards(body.walk()).iter().map(|guard| format!("forall(({each}), {guard})")));
        goals.push(format!("findall(X, ({each}, X is {}), Terms{number})", spell(body)));
        goals.push(format!("{name}_list(Terms{number}, Fold{number})"));
    }
    goals.extend(guards(formula.0.iter().flat_map(outside_folds).collect()));
    goals.push(format!("{} =:= {}", spell(&formula.0[0]), spell(&formula.0[1])));

    let argument = if goals[0].contains("Numbers") { "Numbers" } else { "_" };
    let rule = format!("p_position({argument}) :-\n    {}.\n", goals.join(",\n    "));
    let used = BACKGROUND.iter().filter(|(sign, _)| rule.contains(sign));
    format!(
        "{HEADING}{formula}\n{rule}{}",
        String::from_iter(used.map(|(_, text)| format!("\n{text}\n")))
    )
}

fn outside_folds(term: &Term) -> Vec<&Term> {
    match term {
        Term::Apply(_, sides) => {
            [outside_folds(&sides[0]), outside_folds(&sides[1]), vec![term]].concat()
        }
        _ => Vec::new(),
    }
}

/// The goal that gives a fold's `body` its parts.
fn generator(grouping: Grouping, body: &Term) -> String {
    let name = |part: Part| {
        if body.walk().contains(&&Term::Part(part)) {
            part.letter().to_uppercase()
        } else {
            "_".into()
        }
    };
    let [h, i, j, a, b] =
        [Part::Number, Part::PlaceFromOne, Part::PlaceFromZero, Part::First, Part::Second]
            .map(name);
    match (grouping, i.as_str(), j.as_str()) {
        (Grouping::Pairs, ..) => format!("pair(Numbers, {a}, {b})"),
        (Grouping::EndPairs, ..) => format!("end_pair(Numbers, {a}, {b})"),
        (_, "_", "_") => format!("member({h}, Numbers)"),
        (_, _, "_") => format!("nth1(I, Numbers, {h})"),
        (_, "_", _) => format!("nth0(J, Numbers, {h})"),
        _ => format!("nth0(J, Numbers, {h}), I is J + 1"),
    }
}

/// The formula of a program that [`print`] wrote. One that has been edited is refused.
pub fn read(text: &str) -> Result<Formula, Fault> {
    let text = rules_text(text)?;
    let heading = text
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some((line.trim().strip_prefix(HEADING)?, number)));
    let unknown = || {
        Fault::new(
            None,
            "not a strategy as kibitz writes one; give the formula itself, such as \"xor(h) = 0\"",
        )
    };
    let (formula, line) = heading.ok_or_else(unknown)?;
    let formula: Formula = formula.parse().map_err(|cause: String| Fault::new(line, cause))?;
    let code = |text: &str| {
        String::from_iter(
            text.lines().filter_map(|line| line.split('%').next()).flat_map(str::split_whitespace),
        )
    };
    let theirs = code(text);
    match (1..=MAX_LENGTH).any(|length| code(&print(&formula, length)) == theirs) {
        true => Ok(formula),
        false => Err(Fault::new(
            line,
            "the program below no longer says this; give the changed formula itself",
        )),
    }
}
