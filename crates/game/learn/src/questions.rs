//! What the games leave open, each with a position in which it would matter: moves that the rules allow
//! and that were hardly played, and simple changes to the rules that no game speaks against.

use kibitz_board::{Board, Content, Game as _, Player, Position};
use kibitz_dice::Seed;
use kibitz_languages::english;
use kibitz_play::{breadth_first, random_states};
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Evaluator, Probe, Query, Setting, Stage};

use crate::Question;
use crate::change::{Change, Core};
use crate::evidence::{opening, sound_turns, spread};
use crate::grammar::{Breadth, Grammar, mentions, name_of, plainer, term};
use crate::moves::{Clause, Hypothesis, Options, Part, Score, Suspicion, forbidden};
use crate::task::Task;
use crate::theory::{Means, Theory};

/// A move that is never played is ruled out once random players would have played it so often. That is
/// among all the rivals, which about halve each other's chances; alone, it would be played in 99 logs of 100.
const RULED_OUT: f64 = 2.5;
const TURNS_FOR_MOVES: usize = 10_000;
/// On a board this small the positions are searched in order; on a larger one games are played out.
const SMALL_AREA: usize = 12;
const POSITIONS_SEARCHED: usize = 20_000;
const POSITIONS_SAMPLED: usize = 2_500;
/// A move can nearly always be tried this near the start, or in a position that was watched.
const POSITIONS_FOR_MOVES: usize = 500;

pub(crate) fn open(means: &Means, theory: &Theory, game: &Evaluator) -> Vec<Question> {
    let grammar = means.grammar(&theory.setting);
    let task = means.task(&theory.setting, &grammar, opening(&theory.games, TURNS_FOR_MOVES));
    let seldom = theory.suspicions.iter().map(|own| about_suspicion(theory, own));
    let mut all = about_endings(&grammar, theory, game);
    all.extend(about_moves(&task, theory, game).into_iter().chain(seldom));
    all
}

fn about_suspicion(theory: &Theory, suspicion: &Suspicion) -> Question {
    let Suspicion { position, next, literals, played, expected } = suspicion;
    let rule = Operator::Forbid.of([plainer(&forbidden(literals))]);
    let rule = english::sentence(&rule, &theory.setting).unwrap_or_else(|_| rule.to_string());
    let text = format!(
        "may {} {}? Such moves were played {played} times, where chance gives {expected}. Perhaps: {rule}",
        position.to_move,
        deed(&theory.setting, position, next),
    );
    Question { position: *position, text }
}

/// A move in a few words.
fn deed(setting: &Setting, position: &Position, next: &Board) -> String {
    let name = |square| setting.square_name(square);
    match Change::between(&position.board, next).cores(position.to_move, &position.board)[..] {
        [Core::Travel { from, to, .. }, ..] => {
            format!("go from {} to {} here", name(from), name(to))
        }
        [Core::Put { on, .. }, ..] => format!("put a piece on {} here", name(on)),
        [Core::Pass] => "pass here".into(),
        _ => format!("go to {next} from here"),
    }
}

/// Positions that the rules can reach, the simplest first, and then some that were watched.
fn positions<'a>(
    theory: &'a Theory,
    game: &'a Evaluator,
    most: usize,
) -> impl Iterator<Item = Position> + 'a {
    let is_small = theory.setting.size().area() <= SMALL_AREA;
    let searched = breadth_first(game).take(if is_small { most } else { 0 });
    let sampled = (!is_small)
        .then_some(())
        .into_iter()
        .flat_map(|()| random_states(game, Seed(0), POSITIONS_SAMPLED));
    let reached = searched
        .chain(sampled)
        .map(|state| Position { board: game.board(&state), to_move: game.to_move(&state) });
    reached.chain(watched(theory))
}

fn watched(theory: &Theory) -> impl DoubleEndedIterator<Item = Position> {
    let turns = spread(&Vec::from_iter(sound_turns(&theory.games)), POSITIONS_SAMPLED);
    turns.into_iter().map(|(game, turn)| theory.games[game].position(turn))
}

/// The simplest endings, where no game has shown whether they end it.
fn about_endings(grammar: &Grammar, theory: &Theory, game: &Evaluator) -> Vec<Question> {
    let mut open = vec![
        ("stuck & !board_full", "cannot move here: who wins?"),
        ("reaches(yours, far_row)", "has reached the far row here: is the game over?"),
        // The board must be as long as each of these is far down the list.
        ("line(yours, 3, any_way)", "has 3 in a line here: is the game over?"),
        ("line(yours, 4, any_way)", "has 4 in a line here: is the game over?"),
    ];
    let is_learned = |names: &[&str]| theory.endings.rules.iter().any(|rule| mentions(rule, names));
    let longest = theory.setting.size().rows().max(theory.setting.size().cols());
    open.truncate(usize::from(longest.max(2)));
    open.retain(|(fact, _)| {
        grammar.permits(&term(fact, []))
            && !(fact.starts_with("stuck") && is_learned(&["stuck", "no_move_left"]))
    });
    let facts = open.iter().map(|(fact, _)| term(fact, []));
    let values = facts.flat_map(|fact| [fact.clone(), Operator::Opponent.of([fact])]).collect();
    let rules = theory.moves.only(|part| !matches!(part, Part::Priority(_))).rules(&theory.setting);
    let Ok(mut probe) =
        Probe::new(&rules, &[Query { after: term("pass", []), values }], Stage::Start)
    else {
        return Vec::new();
    };
    let mut words = Vec::new();
    // For each fact, whether it holds of the player to move, and of the other.
    let mut holds = |probe: &mut Probe, state: &_| {
        words.clear();
        probe.ask(0, state, &[], &mut words);
        let sets = words.chunks(probe.width()).skip(probe.planes());
        sets.enumerate()
            .fold(0u32, |all, (bit, set)| all | u32::from(set.iter().any(|&own| own != 0)) << bit)
    };
    let mut shown = 0;
    for own in &theory.games {
        let states = own.states(&mut probe);
        // A last position that an ending explains says nothing of the others.
        let is_undecided = own.outcome.is_some()
            && game.verdicts(&game.state(&own.position(own.turns()))).is_empty();
        let known = own.turns() + usize::from(is_undecided);
        shown = states[..known].iter().fold(shown, |all, state| all | holds(&mut probe, state));
    }
    let mut open = Vec::from_iter(
        open.into_iter().enumerate().filter(|(index, _)| shown >> (2 * index) & 3 == 0),
    );
    // On a large board random play hardly ever leaves a side without a move, but captures can.
    let has_captures = theory.setting.size().area() > SMALL_AREA
        && theory.moves.clauses().any(|own| {
            own.mover.is_some()
                && mentions(&own.action, &["theirs", "empty_or_theirs", "jump_capture"])
        });
    let wiped_out = watched(theory).rev().filter(|_| has_captures).take(1).map(|mut position| {
        position
            .board
            .squares_with(Some(position.to_move))
            .for_each(|at| position.board.set(at, Content::Empty));
        position
    });
    let (mut all, mut questions) =
        (positions(theory, game, POSITIONS_SEARCHED).chain(wiped_out), Vec::new());
    while !open.is_empty()
        && let Some(position) = all.next()
    {
        let state = probe.state(&position);
        let found = holds(&mut probe, &state);
        let is_asked = |&mut (index, _): &mut (usize, _)| {
            found >> (2 * index) & 3 != 0 && game.verdicts(&game.state(&position)).is_empty()
        };
        for (index, (_, text)) in open.extract_if(.., is_asked) {
            let who = position.to_move.after(usize::from(found >> (2 * index) & 1 == 0));
            questions.push(Question { position, text: format!("{who} {text}") });
        }
    }
    questions
}

/// Each plain step and capture, and each learned jump and leap in other directions, unless it was played, or
/// passed over too often to be legal.
fn about_moves(task: &Task, theory: &Theory, game: &Evaluator) -> Vec<Question> {
    let (rivals, setting) = (rival_moves(task.grammar, &theory.moves), &theory.setting);
    // A rival comes first, and so owns its moves even where the rules allow them too.
    let with = |rivals: &[(Part, String)]| {
        let parts = rivals.iter().map(|own| own.0.clone()).chain(theory.moves.parts.clone());
        Some(Hypothesis { parts: parts.collect() })
    };
    let Some(wider) = with(&rivals).filter(|_| !rivals.is_empty()) else { return Vec::new() };
    let Some(score) = Score::of(&wider, task, None) else { return Vec::new() };
    let is_open = |place: usize| score.played[place] == 0 && score.expected[place] < RULED_OUT;
    let mut open = Vec::from_iter(
        rivals.into_iter().enumerate().filter(|own| is_open(own.0)).map(|own| own.1),
    );
    let Some(wider) = with(&open).filter(|_| !open.is_empty()) else { return Vec::new() };
    let Some(mut options) = Options::new(&wider, setting) else { return Vec::new() };
    let (mut all, mut questions) = (positions(theory, game, POSITIONS_FOR_MOVES), Vec::new());
    while !open.is_empty()
        && let Some(position) = all.next()
    {
        options.find(&options.probe.state(&position));
        for way in options.moves().map(|ways| &ways[0]) {
            if let Some(place) = open.iter().position(|own| own.0 == wider.parts[way.part])
                && game.outcome(&game.state(&position)).is_none()
                && let Some((_, from, to)) =
                    Change::between(&position.board, &options.probe.unpack(options.after(way)))
                        .travel(position.to_move, &position.board)
            {
                let (who, how): (Player, _) = (position.to_move, open.remove(place).1);
                questions.push(Question {
                    position,
                    text: format!("may {who} {how} here, from {from} to {to}?"),
                });
            }
        }
    }
    questions
}

/// Each with its words.
pub(crate) fn rival_moves(grammar: &Grammar, moves: &Hypothesis) -> Vec<(Part, String)> {
    let mut all: Vec<(Part, String)> = Vec::new();
    for Clause { mover, action, .. } in moves.clauses().filter(|own| own.mover.is_some()) {
        let mut actions = Vec::<(Term, String)>::new();
        for ways in grammar.terms("Direction", Breadth::Narrow) {
            let words = name_of(&ways).replace('_', " ");
            actions.push((term("go_on(go(A), empty)", [&ways]), format!("step {words}")));
            actions.push((term("go_on(go(A), theirs)", [&ways]), format!("capture {words}")));
            match name_of(action) {
                "jump_capture" => {
                    actions.push((term("jump_capture(A)", [&ways]), format!("jump {words}")))
                }
                "jump_to" => actions.push((
                    term("jump(A, B)", [&action.args()[0], &ways]),
                    format!("jump {words}"),
                )),
                _ => {}
            }
        }
        for leap in action.parts().filter(|own| name_of(own) == "leaps") {
            for text in ["go(leaps(A, B))", "go(leaps(0 - A, B))"] {
                let path = term(text, [&leap.args()[0], &leap.args()[1]]);
                actions.extend(
                    ["go_on(A, empty)", "go_on(A, theirs)"]
                        .map(|own| (term(own, [&path]), "leap".into())),
                );
            }
        }
        for (action, words) in actions.into_iter().filter(|own| grammar.permits(&own.0)) {
            let part = Part::May(Clause::new(None, mover.clone(), action));
            if all.iter().all(|own| own.0 != part) {
                all.push((part, words));
            }
        }
    }
    all
}
