//! Printed GDL in an outside reasoner, against the evaluator. `KIBITZ_THOROUGH=10` asks far more.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs::File;
use std::process::{Command, Output};

use kibitz_board::{Board, Game, Size};
use kibitz_languages::gdl;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{BoardGame, Rules};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::all_rules;
use crate::random_rules::random_rules;

/// What the reasoner is told, and what it should answer to each `ask`, with the game so far.
#[derive(Default)]
struct Script {
    lines: String,
    answers: Vec<(BTreeSet<String>, String)>,
}

impl Script {
    /// Adds a game, and asks about every `stride`th board and the last. `choose` gives each next board.
    fn add(
        &mut self,
        game: &BoardGame,
        stride: usize,
        mut choose: impl FnMut(&[Board]) -> Option<Board>,
    ) {
        let (mut state, mut story) = (game.initial(), String::new());
        for turn in 0.. {
            let board = state.position().board;
            writeln!(self.lines, "{} {board}", if turn == 0 { "start" } else { "then" }).unwrap();
            write!(story, " {board}").unwrap();
            let outcome = game.outcome(&state);
            let moves = if outcome.is_none() { game.moves(&state) } else { Vec::new() };
            let next = choose(&moves).filter(|_| outcome.is_none());
            if next.is_none() || turn % stride == 0 && (turn > 0 || stride == 1) {
                let answer = moves.iter().map(ToString::to_string).chain(outcome.map(String::from));
                self.lines += "ask\n";
                self.answers.push((answer.collect(), story.clone()));
            }
            let Some(next) = next else { return };
            state = game.play(&state, &next);
        }
    }

    /// Random games of up to `turns` turns, until there are so many questions.
    fn random(rules: &Rules, turns: usize, stride: usize, questions: usize) -> Self {
        let (game, mut script) = (BoardGame::new(rules).unwrap(), Self::default());
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        while script.answers.len() < questions {
            let mut left = 0..turns;
            script.add(&game, stride, |moves| left.next().and(moves.choose(&mut rng).copied()));
        }
        script
    }

    fn assert_agrees(&self, rules: &Rules) {
        let letters =
            rules.setting.kinds.iter().flat_map(|kind| &kind.pieces).map(|own| own.letter());
        let description = gdl::print(rules).unwrap_or_else(|fault| panic!("{fault}\n{rules}"));
        let run = python("reasoner.py", &description, &String::from_iter(letters), &self.lines);
        assert!(run.status.success(), "{}\n{rules}", String::from_utf8_lossy(&run.stderr));
        let answers = String::from_utf8(run.stdout).unwrap();
        assert_eq!(answers.lines().count(), self.answers.len());
        for (theirs, (ours, story)) in answers.lines().zip(&self.answers) {
            let theirs = BTreeSet::from_iter(theirs.split(' ').map(String::from));
            let (only_ours, only_theirs) = (ours - &theirs, &theirs - ours);
            assert!(
                *ours == theirs,
                "{rules}\nafter{story}\nkibitz alone: {only_ours:?}\nclingo alone: {only_theirs:?}"
            );
        }
        println!("{} positions agree", self.answers.len());
    }
}

fn python(script: &str, description: &str, letters: &str, input: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let [game, lines] = [("game.kif", description), ("lines", input)].map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    let mut python = Command::new(std::env::var_os("KIBITZ_PYTHON").unwrap_or("python3".into()));
    python.arg("-B").arg(format!("tests/interpret/{script}")).arg(game).arg(letters);
    python.stdin(File::open(lines).unwrap()).output().unwrap()
}

fn thoroughness() -> usize {
    std::env::var("KIBITZ_THOROUGH").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn clingo_plays_each_built_in_game_as_kibitz_does() {
    for game in kibitz_games::ALL {
        let rules = match game.name {
            "go" | "hex" => game.resized(Size::new(4, 4).unwrap()).unwrap(),
            _ => game.rules(),
        };
        let (turns, stride, questions): (usize, usize, usize) = match game.name {
            "chess" | "xiangqi" => (60, 30, 2),
            "amazons" => (100, 40, 2),
            "checkers" | "international-draughts" | "fox-and-geese" => (60, 15, 4),
            _ if rules.setting.size().area() > 16 => (80, 9, 8),
            _ => (40, 1, 12),
        };
        print!("{}: ", game.name);
        let more = thoroughness();
        Script::random(&rules, turns * more.min(5), stride.div_ceil(more.min(5)), questions * more)
            .assert_agrees(&rules);
    }
}

/// Clauses are read into other terms than people write, as the learner's are.
#[test]
fn clingo_plays_what_clauses_are_read_as() {
    for (name, rules) in all_rules().iter().filter(|(name, _)| kibitz_games::find(name).is_none()) {
        print!("{name}: ");
        Script::random(rules, 30, 3, 4 * thoroughness()).assert_agrees(rules);
    }
}

/// What random play seldom meets.
#[test]
fn clingo_knows_the_rare_moves_and_endings() {
    let games = [
        // Castling each way, and then not through check, nor with a rook that has moved.
        (
            "chess",
            "r...k..r/p......p/R...K..R r...k..r/p......p/R...KR.. r...k.r./p......p/R...KR..",
        ),
        // En passant, and promotion.
        (
            "chess",
            "k.../..p./..../.P../...K k.../..p./..../.P../..K. k.../..../..../.Pp./..K. \
             k.../..../..P./..../..K. .k../..../..P./..../..K. .k../..P./..../..../..K. \
             ..../k.P./..../..../..K.",
        ),
        // Threefold repetition.
        (
            "chess",
            "k../.../..R/..K k../.../..R/.K. .k./.../..R/.K. .k./.../..R/..K k../.../..R/..K \
             k../.../..R/.K. .k./.../..R/.K. .k./.../..R/..K k../.../..R/..K",
        ),
        // A king that jumps in a ring, and one that flies.
        ("checkers", "....../.m.m../....../.m.m../..K.../......"),
        ("international-draughts", "......./.m...m./......./...m.m./......./.m...m./K......"),
        // Ko, and two passes.
        ("go", ".xo./xo.o/.xo. .xo./x.xo/.xo. .xo./x.xo/.xo. .xo./x.xo/.xo."),
    ];
    for (name, boards) in games {
        let mut rules = kibitz_games::find(name).unwrap().rules();
        let legend = rules.setting.legend();
        let (mut boards, mut script) = (boards.split_whitespace(), Script::default());
        rules.setting.initial.board = legend.read(boards.next().unwrap()).unwrap();
        script.add(&BoardGame::new(&rules).unwrap(), 1, |moves| {
            let next = legend.read(boards.next()?).unwrap();
            assert!(moves.contains(&next), "{name}: {next}");
            Some(next)
        });
        script.assert_agrees(&rules);
    }
}

/// Random rules have no choice within a `repeat`, and seldom nest these operators.
#[test]
fn clingo_knows_cycles_and_what_is_nested() {
    let games = [
        "may(pick(yours); (go_on(go(any_way), empty) | one_or_more(jump(occupied, any_way)))).",
        "may(repeat(pass)). may(remove(theirs)).",
        "may(pick(first(yours)); repeat(go_on(go(straight), empty) | capture_one(theirs & next_to(it) & home_row))).",
        "may(pick(yours); go_on(go(any_way), empty); most(count(taken), repeat(capture_one(theirs & next_to(it))))).",
        "may(along(straight, pick(yours & always(leading_to(empty, go(onward)))); go_on(go(onward), empty))).
         may(along(any_way, require(total(count(reach(yours, go(onward)) & theirs) - 1) > 0); place(any_kind, empty))).
         if_stuck(remove(theirs)). if_stuck(pass).",
        "may(move_piece(yours, go(straight), empty)). forbid(repeats). insist(some(theirs & next_to(it))).
         maximize(count(next_to(yours))). lose(stuck).",
        "may(move_piece(yours, closure(along(straight, go(onward); closure(only(occupied); go(onward))); only(empty)), empty)).",
    ];
    for play in games {
        let rules = Rules::read(&format!("diagram(\"x.x/xo./o.o\"). {play}"), None).unwrap();
        Script::random(&rules, 7, 2, 4 * thoroughness()).assert_agrees(&rules);
    }
}

#[test]
fn clingo_plays_random_rules_with_every_operator_as_kibitz_does() {
    let mut unused = BTreeSet::new();
    for &operator in Operator::ALL.iter().filter(|own| !own.is_setting()) {
        let types = operator.result().map_or(Operator::GENERIC.into(), |own| vec![own]);
        unused.extend(types.into_iter().map(|own| (operator, own)));
    }
    unused.retain(|(operator, _)| *operator != Operator::Rules);
    // After the first games, only those are played that bring a further operator.
    let first = 10 * thoroughness().pow(2) as u64;
    for seed in 0..first + 150 {
        let (rules, mut used) = (random_rules(seed), BTreeSet::new());
        for part in rules.rules.iter().flat_map(Term::parts) {
            if let Term::Operator(operator, _) = part {
                used.insert((*operator, part.type_of()));
            }
        }
        if (seed < first || !used.is_disjoint(&unused)) && !is_beyond_gdl(&rules) {
            Script::random(&rules, 4, 1, 5).assert_agrees(&rules);
            unused = &unused - &used;
        }
    }
    assert_eq!(unused, BTreeSet::new());
}

/// Whether they multiply counters, or could fill more cells than a `repeat` has rounds.
fn is_beyond_gdl(rules: &Rules) -> bool {
    match gdl::print(rules) {
        Ok(text) => text.contains("is repeated at most") && rules.setting.size().area() > 32,
        Err(fault) => fault.cause.contains("it has no arithmetic"),
    }
}

#[test]
fn the_check_of_validity_finds_each_kind_of_fault() {
    let cases = [
        ("(<= (p ?x) (not (q ?x)))", "unsafe"),
        ("(<= (p ?x) (q ?x) (distinct ?x ?y))", "unsafe"),
        ("(<= p q) (<= q (not p))", "not stratified"),
        ("(p 0) (<= (p (s ?x)) (p ?x))", "recursion restriction"),
        ("(<= (legal x a) p) (<= p (does x a))", "legal depends on play"),
        ("(p (f 1)) (p (f 1 2))", "several arities"),
    ];
    for (description, cause) in cases {
        let run = python("validity.py", description, "", "");
        assert!(String::from_utf8_lossy(&run.stderr).contains(cause), "{description}");
    }
}
