use kibitz_dice::Seed;
use kibitz_languages::{clauses, english, prolog};
use kibitz_learn::learn;
use kibitz_play::{disagreement, random_games};
use kibitz_records::log::Record;
use kibitz_rules::BoardGame;
use kibitz_rules::Rules;

pub const PAWNS: &str = "initial_board([[x,x,x], [none,none,none], [o,o,o]], player_x).";
pub const EMPTY: &str =
    "initial_board([[none,none,none], [none,none,none], [none,none,none]], player_x).";
pub const DROP: &str = "legal_move(P, B, N) :- vacant(B, T), put_piece(P, T, B, N).";
pub const FAR_ROW: &str = "outcome(_, B, O) :- own(P, B, S), far_row(P, S), owns_outcome(P, O), !.";
pub const STUCK_LOSES: &str =
    "outcome(P, B, O) :- has_no_move(P, B), opponent(P, Q), owns_outcome(Q, O).";
pub const STUCK_WINS: &str = "outcome(P, B, O) :- has_no_move(P, B), owns_outcome(P, O).";

pub fn going(way: &str, onto: &str) -> String {
    format!("legal_move(P, B, N) :- {way}, {onto}, move_piece(P, F, T, B, N).")
}

pub fn step(direction: &str) -> String {
    going(&format!("step(P, {direction}, F, T)"), "vacant(B, T)")
}

pub fn capture(direction: &str) -> String {
    going(&format!("step(P, {direction}, F, T)"), "enemy(P, B, T)")
}

pub fn rules(program: &[&str]) -> Rules {
    clauses::read(&program.join("\n")).unwrap().rules
}

pub fn built_in(name: &str) -> Rules {
    kibitz_games::find(name).unwrap().rules()
}

/// The built-in games that clauses can state, by name, with the rules that those clauses are read as.
pub fn within_reach() -> Vec<(&'static str, Rules)> {
    let read = |name| {
        let program = std::fs::read_to_string(format!("../../../test/clauses/{name}.pl")).ok()?;
        Some((name, rules(&[&program])))
    };
    let games = Vec::from_iter(kibitz_games::ALL.iter().filter_map(|game| read(game.name)));
    assert_eq!(games.len(), 17);
    games
}

pub fn watch(truth: &Rules, seed: u64, decisive: u32) -> Vec<Record> {
    random_games(&BoardGame::new(truth).unwrap(), Seed(seed), decisive)
}

/// Learns from `games`, and holds the result, as printed, against `truth`.
pub fn assert_learns(truth: &Rules, games: &[Record]) -> Rules {
    let learned = learn(games).unwrap().rules;
    let text = english::print(&learned).unwrap();
    let printed = prolog::read(&prolog::print(&learned).unwrap()).unwrap().rules;
    let [truth, game] = [truth, &printed].map(|rules| BoardGame::new(rules).unwrap());
    assert_eq!(disagreement(&truth, &game, 6000), None, "{text}");
    let from_english = BoardGame::new(&english::read(&text).unwrap()).unwrap();
    assert_eq!(disagreement(&truth, &from_english, 500), None, "{text}");
    learned
}

/// `initial_board/2` for a board's text.
pub fn start(board: &str) -> String {
    let row =
        |row: &str| Vec::from_iter(row.chars().map(String::from)).join(",").replace('.', "none");
    format!(
        "initial_board([[{}]], player_x).",
        Vec::from_iter(board.split('/').map(row)).join("],[")
    )
}

pub fn is_exact(truth: &Rules, learned: &Rules) -> bool {
    let [truth, learned] = [truth, learned].map(|rules| BoardGame::new(rules).unwrap());
    disagreement(&truth, &learned, 6000).is_none()
}
