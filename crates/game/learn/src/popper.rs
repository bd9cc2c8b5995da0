//! The learner's problem as tasks for Popper, which searches conjunctions of the same terms.
//!
//! The tasks are as easy for Popper as they can be made. Misreadings are mended, the board and the
//! actions are given, and every condition is a table of facts about one example, so that a clause has one
//! variable. Popper needs negative examples, so it is also shown the moves of those actions, and the
//! plain steps, that kibitz's rules forbid.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use kibitz_board::{Game as _, Outcome};
use kibitz_rules::Evaluator;
use kibitz_rules::language::{Operator, Term};

use crate::asking::plain_moves;
use crate::endings;
use crate::evidence::{States, sound_turns, spread};
use crate::moves::{Clause, Hypothesis, Options, Part, features};
use crate::tables::{Grain, Row, Slot, Table, View, has};
use crate::task::{Means, Task};
use crate::theory::Theory;

/// The most positions whose moves are examples.
const MOST_POSITIONS: usize = 500;

/// The three files of one task.
#[derive(Debug, Clone)]
pub struct PopperTask {
    /// The predicate to learn: `legal`, or `won` or `lost` for the player to move.
    pub name: &'static str,
    /// `bias.pl`.
    pub bias: String,
    /// `bk.pl`.
    pub background: String,
    /// `exs.pl`.
    pub examples: String,
}

/// An example: what is true of it, and whether it is positive.
type Case = (Vec<String>, bool);

pub(crate) fn tasks(means: &Means, theory: &Theory, game: &Evaluator) -> Vec<PopperTask> {
    let grammar = means.grammar(&theory.setting);
    let own = means.task(&theory.setting, &grammar, &theory.games);
    let [won, lost] = endings(&own, theory, game);
    let cases = [("legal", 3, moves(&own, &theory.moves)), ("won", 2, won), ("lost", 2, lost)];
    let needed =
        cases.into_iter().filter(|(.., cases)| cases.iter().any(|&(_, is_positive)| is_positive));
    needed.map(|(name, max_body, cases)| task(name, max_body, &cases)).collect()
}

/// A Prolog name for a text.
fn name(text: &str) -> String {
    let text = text.replace("-", " minus ").replace('!', " not ").replace(">=", " at_least ");
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("_").to_lowercase()
}

/// The names of the literals that are true in each row.
fn facts(table: &Table, rows: usize) -> Vec<Vec<String>> {
    let mut all = vec![Vec::new(); rows];
    for column in &table.columns {
        let slot = format!("{:?}", column.literal.slot);
        let names = ["", "not"].map(|sign| name(&format!("{slot} {sign} {}", column.literal.term)));
        for (row, own) in all.iter_mut().enumerate() {
            own.push(names[usize::from(!has(&column.words, row))].clone());
        }
    }
    all
}

fn moves(task: &Task, learned: &Hypothesis) -> Vec<Case> {
    let bare =
        |clause: &Clause| Part::May(Clause { side: None, bans: Vec::new(), ..clause.clone() });
    let rivals = plain_moves(task.grammar, learned).into_iter().map(Part::May);
    let effects = learned.only(|part| matches!(part, Part::Afterwards(_))).parts;
    let wider =
        Hypothesis { parts: learned.clauses().map(bare).chain(rivals).chain(effects).collect() };
    let (Some(mut legal), Some(mut all)) =
        (Options::new(learned, task.setting), Options::new(&wider, task.setting))
    else {
        return Vec::new();
    };
    let (mut states, mut wider_states) = (States::new(task.games), States::new(task.games));
    let (mut rows, mut cases) = (Vec::new(), Vec::<Case>::new());
    for at in spread(&Vec::from_iter(sound_turns(task.games)), MOST_POSITIONS) {
        let (state, wider_state) =
            (states.at(&mut legal.probe, at), wider_states.at(&mut all.probe, at));
        legal.find(state);
        all.find(wider_state);
        let seen = task.games[at.0].planes(at.1 + 1);
        for ways in all.moves() {
            let after = all.after(&ways[0]);
            let is_legal = !legal.leading_to(&after[..seen.len()]).is_empty();
            if !is_legal || after[..seen.len()] == *seen {
                let actions = ways
                    .iter()
                    .filter_map(|way| wider.parts[way.part].rule().args().first().cloned());
                cases.push((actions.map(|own| name(&own.to_string())).collect(), is_legal));
                rows.push(Row { at, view: View::Midway(after.into()) });
            }
        }
    }
    let table = Table::new(
        &learned.rules(task.setting),
        &features(task, learned),
        task.games,
        &rows,
        Grain::Rows,
    );
    for (case, more) in cases.iter_mut().zip(facts(&table, rows.len())) {
        case.0.extend(more);
    }
    Vec::from_iter(BTreeSet::from_iter(cases))
}

/// The cases for the player to move having won, and having lost.
fn endings(task: &Task, theory: &Theory, game: &Evaluator) -> [Vec<Case>; 2] {
    let (mut rows, mut outcomes) = (Vec::new(), Vec::new());
    for (index, own) in task.games.iter().enumerate() {
        let mut state = game.state(&own.position(0));
        for turn in 0..=own.turns() {
            rows.push(Row { at: (index, turn), view: View::Mover });
            outcomes.push((own.mover(turn), game.outcome(&state)));
            state = own.boards.get(turn + 1).map(|next| game.follow(&state, next)).unwrap_or(state);
        }
    }
    let both =
        |fact: Term| [fact.clone(), Operator::Opponent.of([fact])].map(|own| (Slot::Now, own));
    let terms = Vec::from_iter(
        endings::facts(task, &theory.moves, task.breadth()).into_iter().flat_map(both),
    );
    let table =
        Table::new(&theory.moves.rules(task.setting), &terms, task.games, &rows, Grain::Rows);
    let facts = facts(&table, rows.len());
    [0, 1].map(|plies| {
        let labels = outcomes
            .iter()
            .map(|&(mover, outcome)| outcome == Some(Outcome::Win(mover.after(plies))));
        Vec::from_iter(BTreeSet::from_iter(facts.iter().cloned().zip(labels)))
    })
}

fn task(head: &'static str, max_body: usize, cases: &[Case]) -> PopperTask {
    let (mut facts, mut examples) =
        (BTreeMap::<&str, String>::new(), [String::new(), String::new()]);
    // Writing to a string cannot fail.
    for (i, (true_of_it, is_positive)) in cases.iter().enumerate() {
        let sign = usize::from(!is_positive);
        let _ = writeln!(examples[sign], "{}({head}(e{i})).", ["pos", "neg"][sign]);
        for fact in true_of_it {
            let _ = writeln!(facts.entry(fact).or_default(), "{fact}(e{i}).");
        }
    }
    let body = String::from_iter(facts.keys().map(|fact| format!("body_pred({fact},1).\n")));
    let bias = format!("max_vars(1).\nmax_body({max_body}).\nhead_pred({head},1).\n{body}");
    PopperTask {
        name: head,
        bias,
        background: facts.into_values().collect(),
        examples: examples.concat(),
    }
}
