//! From a text's sentences to rules.

use kibitz_board::{Board, Player, Position, Size};
use kibitz_files::{Fault, rules_text};
use kibitz_rules::form::{Axis, Clause, Facing, Literal, Predicate, Rules, Term, Value};

use super::grammar::{FIRST_ENDING_COUNTS, HELPERS, START_IN_CACHES, START_ON_HOME_ROWS};
use super::parse::{Sense, sentence};
use super::tokens::tokens;
use crate::prolog;

/// A sentence, and the line on which it begins.
type Sentence = (Sense, usize);

/// Reads rules in English. Those that do not say otherwise have a 3×3 board that starts empty, on which
/// x moves first and toward the last row.
pub fn read(text: &str) -> Result<Rules, Fault> {
    let text = rules_text(text)?;
    let (english, definitions) = text.split_once(HELPERS).unwrap_or((text, ""));
    // Blank lines keep the numbers of the Prolog's lines.
    let definitions = "\n".repeat(english.matches('\n').count()) + definitions;
    let largest =
        Size::new(Size::MAX_SIDE.into(), Size::MAX_SIDE.into()).expect("the limit itself");
    let helpers_on =
        |size| prolog::read_helpers(&definitions, size).map_err(|f| Fault::new(f.line, f.cause));
    let helpers = helpers_on(largest)?;

    let (words, mut taken, mut sentences) = (tokens(english), 0, Vec::new());
    while let Some(first) = words.get(taken) {
        if first.key == "." {
            taken += 1;
            continue;
        }
        let sense = sentence(&words[taken..], &helpers)?;
        taken += sense.end;
        sentences.push((sense, first.line));
    }
    let (initial, facing) = setting(&sentences)?;
    helpers_on(initial.board.size())?;
    let of_form = |form| {
        let own = sentences.iter().filter(|(sense, _)| sense.form == form);
        own.map(|sentence| clauses(sentence, initial.board.size())).collect::<Result<Vec<_>, _>>()
    };
    let (moves, mut endings) = (of_form("{move}")?.concat(), of_form("{ending}")?.concat());
    if moves.is_empty() {
        return Err(Fault::new(None, "no sentence says how a player moves"));
    }
    let has_order = sentences.iter().any(|(sense, _)| sense.form == FIRST_ENDING_COUNTS);
    endings.iter_mut().for_each(|ending| ending.overrules = has_order);
    Ok(Rules { initial, facing, moves, endings })
}

fn setting(sentences: &[Sentence]) -> Result<(Position, Facing), Fault> {
    let value = |name, what| -> Result<Option<Value>, Fault> {
        let said = only(sentences, what, |sense| sense.values.contains_key(name))?;
        Ok(said.map(|(sense, _)| sense.values[name]))
    };
    let size = match [value("Rows", "the board's size")?, value("Columns", "the board's size")?] {
        [Some(Value::Number(rows)), Some(Value::Number(cols))] => {
            Size::new(rows as usize, cols as usize)
        }
        _ => None,
    };
    let facing = match value("Edge", "which way is forward")? {
        Some(Value::Way(way)) => way,
        _ => Facing::default(),
    };
    let to_move = match value("First", "who moves first")? {
        Some(Value::Player(player)) => player,
        _ => Player::X,
    };
    let is_start = |sense: &Sense| {
        sense.quotation.is_some() || [START_IN_CACHES, START_ON_HOME_ROWS].contains(&sense.form)
    };
    let usual = size.or(Size::new(3, 3)).expect("within the limits");
    let board = match only(sentences, "the initial state", is_start)? {
        Some((Sense { quotation: Some(text), .. }, line)) => {
            // A word processor makes one character of three full stops.
            let board = text.replace('…', "...").replace(' ', "").parse::<Board>();
            let board = board.map_err(|error| Fault::new(*line, error.to_string()))?;
            if let Some(size) = size.filter(|&size| size != board.size()) {
                let cause =
                    format!("this board is {}, and another sentence says {size}", board.size());
                return Err(Fault::new(*line, cause));
            }
            board
        }
        Some((Sense { form: START_ON_HOME_ROWS, .. }, _)) => super::on_home_rows(usual, facing),
        _ => Board::empty(usual),
    };
    Ok((Position { board, to_move }, facing))
}

/// The one sentence that says `what`, if there is one.
fn only<'a>(
    sentences: &'a [Sentence],
    what: &str,
    says_it: impl Fn(&Sense) -> bool,
) -> Result<Option<&'a Sentence>, Fault> {
    match Vec::from_iter(sentences.iter().filter(|(sense, _)| says_it(sense)))[..] {
        [(_, first), (_, second), ..] => {
            Err(Fault::new(*second, format!("line {first} has already given {what}")))
        }
        [one] => Ok(Some(one)),
        [] => Ok(None),
    }
}

fn clauses((sense, line): &Sentence, size: Size) -> Result<Vec<Clause>, Fault> {
    let (head, body) = (&sense.literals[0], &sense.literals[1..]);
    let has_sequel = body.iter().any(|literal| literal.predicate.is_sequel());
    let term = |term: &Term| match term.variables()[..] {
        ["Last"] if !has_sequel => Term::variable("Next"),
        [name] => sense.values.get(name).map_or(term.clone(), |&value| value.into()),
        _ => term.clone(),
    };
    let literal = |literal: &Literal| Literal {
        predicate: literal.predicate.clone(),
        args: literal.args.iter().map(term).collect(),
        line: Some(*line),
    };
    let from = Term::variable("From");
    let puts = body.iter().any(|literal| literal.predicate == Predicate::PutPiece);
    if puts && body.iter().chain(&sense.either).any(|literal| literal.args.contains(&from)) {
        return Err(Fault::new(
            *line,
            "a piece from a cache square takes no steps, and leaves no board square",
        ));
    }
    let mut bodies = match &sense.either[..] {
        [] => vec![body.to_vec()],
        options => {
            options.iter().map(|option| [body, std::slice::from_ref(option)].concat()).collect()
        }
    };
    bodies = bodies.into_iter().flat_map(|body| with_whole_lines(body, size)).collect();
    let clause = |mut body: Vec<Literal>| {
        body.sort_by_key(|literal| rank(&literal.predicate));
        Clause { head: literal(head), body: body.iter().map(literal).collect(), overrules: false }
    };
    Ok(bodies.into_iter().map(clause).collect())
}

/// Gives a whole row, column or diagonal its length. Unless the board is square, each has its own.
fn with_whole_lines(body: Vec<Literal>, size: Size) -> Vec<Vec<Literal>> {
    let side = Term::variable("Side");
    let Some(place) = body.iter().position(|literal| literal.args.contains(&side)) else {
        return vec![body];
    };
    let axes = match body[place].args[3] {
        Term::Constant(Value::Axis(axis)) if axis != Axis::Any || size.rows() == size.cols() => {
            vec![axis]
        }
        _ => vec![Axis::Row, Axis::Column, Axis::Diagonal],
    };
    let along = |axis| {
        let length = match axis {
            Axis::Row => size.cols(),
            Axis::Column => size.rows(),
            _ => size.rows().min(size.cols()),
        };
        let mut body = body.clone();
        body[place]
            .args
            .splice(2.., [Value::Number(length.into()), Value::Axis(axis)].map(Term::from));
        body
    };
    axes.into_iter().map(along).collect()
}

/// The order in which Prolog does least work.
fn rank(predicate: &Predicate) -> u8 {
    use Predicate::{Beyond, Drawn, HasNoMove, Leap, Opponent, OwnsOutcome, Slide, Step};
    match predicate {
        Step | Leap | Slide | Beyond => 0,
        HasNoMove => 2,
        Opponent | OwnsOutcome | Drawn => 3,
        _ if predicate.is_action() => 4,
        _ if predicate.is_sequel() => 5,
        _ => 1,
    }
}
