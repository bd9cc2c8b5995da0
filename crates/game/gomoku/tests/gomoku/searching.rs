//! The search, and its training.

use kibitz_board::{Board, Game, Outcome, Player, Position, Size, Square};
use kibitz_dice::Seed;
use kibitz_gomoku::{Model, Rule, Searcher, Training, heaviest, opening};
use kibitz_play::Budget;
use kibitz_rules::BoardGame;
use rand::Rng;

use crate::{position, runs};

fn searcher(model: &Model, rule: Rule) -> Searcher {
    Searcher::new(model, rule, 1 << 20)
}

fn after(position: &Position, square: Square) -> Position {
    let board = position.board.with(square, Some(position.to_move));
    Position { board, to_move: position.to_move.opponent() }
}

fn wins(position: &Position, square: Square, rule: Rule) -> bool {
    let runs = runs(&position.board, square, position.to_move);
    runs.iter().any(|&run| run == 5 || run > 5 && rule == Rule::FiveOrMore)
}

/// The points of `ours`, with each colour from each of so many openings.
fn points(
    openings: u32,
    mut ours: impl FnMut(&Position) -> Square,
    mut theirs: impl FnMut(&Position) -> Square,
) -> f64 {
    let game = BoardGame::new(&kibitz_games::find("gomoku").unwrap().rules()).unwrap();
    let play = |(number, side): (u32, Player)| {
        let mut position = opening(&mut Seed(77).dice(number, 0));
        loop {
            let square = if position.to_move == side { ours(&position) } else { theirs(&position) };
            assert_eq!(position.board.at(square), None);
            position = after(&position, square);
            match game.outcome(&game.state(position)) {
                Some(Outcome::Win(winner)) => return f64::from(winner == side),
                Some(Outcome::Draw) => return 0.5,
                None => {}
            }
        }
    };
    (0..openings).flat_map(|number| Player::BOTH.map(|side| (number, side))).map(play).sum()
}

fn player(model: &Model, steps: u64) -> impl FnMut(&Position) -> Square + use<> {
    let mut searcher = searcher(model, Rule::FiveOrMore);
    move |position| searcher.choose(position, Budget::steps(steps)).unwrap().square
}

/// Whether the side to move can make five within `turns`, whatever the other does.
fn can_force(position: &Position, turns: i32, rule: Rule) -> bool {
    let empty = |position: &Position| position.board.squares_with(None);
    let forces = |square| {
        let next = after(position, square);
        empty(&next).next().is_some()
            && empty(&next).all(|reply| !wins(&next, reply, rule))
            && empty(&next).all(|reply| can_force(&after(&next, reply), turns - 2, rule))
    };
    empty(position).any(|square| wins(position, square, rule))
        || turns > 1 && empty(position).any(forces)
}

#[test]
fn what_it_calls_forced_is_forced_and_no_short_win_is_missed() {
    for rule in [Rule::FiveOrMore, Rule::ExactlyFive] {
        let (mut searcher, mut long_wins) = (searcher(&Model::trained(), rule), 0);
        for number in 0..400 {
            let (mut dice, size) = (Seed(5).dice(number, 0), Size::new(6, 7).unwrap());
            let mut position = Position { board: Board::empty(size), to_move: Player::X };
            while position.board.squares_with(None).count() > 17 {
                let square = Square { row: dice.random_range(0..6), col: dice.random_range(0..7) };
                if position.board.at(square).is_none() && !wins(&position, square, rule) {
                    position = after(&position, square);
                }
            }
            let choice = searcher.choose(&position, Budget::steps(5_000)).unwrap();
            let turns = choice.forced_end.filter(|&turns| turns > 0);
            assert_eq!(turns.is_some_and(|n| n <= 3), can_force(&position, 3, rule), "{position}");
            if let Some(turns @ 5..=7) = turns {
                assert!(can_force(&position, turns, rule), "{position}");
                long_wins += 1;
            }
        }
        assert!(long_wins >= 5, "{long_wins}");
    }
}

#[test]
fn it_stops_a_four_and_an_open_three() {
    let mut choose = player(&Model::trained(), 2_000);
    let four = position(&[(3, 3), (4, 4), (5, 5), (6, 6)], &[(2, 2), (9, 1), (9, 2), (9, 3)]);
    assert_eq!(choose(&four), Square { row: 7, col: 7 });
    let Square { row, col } = choose(&position(&[(7, 6), (7, 7), (7, 8)], &[(1, 1), (13, 2)]));
    assert!(row == 7 && [5, 9].contains(&col));
}

#[test]
fn the_search_beats_the_weighting_table_and_the_untrained_search() {
    let by_weights = |position: &Position| heaviest(position, Rule::FiveOrMore).unwrap();
    assert!(points(10, player(&Model::trained(), 10_000), by_weights) >= 17.0);
    assert!(
        points(10, player(&Model::trained(), 2_000), player(&Model::untrained(), 2_000)) >= 17.0
    );
}

#[test]
fn a_little_self_play_already_helps_and_its_model_can_be_stored() {
    let mut training = Training::new(1);
    (0..4).for_each(|_| _ = training.round(200, Budget::steps(200)));
    let model = Model::from_json(&training.model.to_json()).unwrap();
    assert!(points(20, player(&model, 300), player(&Model::untrained(), 300)) >= 26.0);
    assert!(
        Model::from_json(r#"{"value": [], "policy": []}"#)
            .unwrap_err()
            .to_string()
            .contains("rows")
    );
}
