//! What holds of every built-in game, and what is known of particular ones.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use kibitz_board::{Game, Outcome, Player};
use kibitz_dice::Seed;
use kibitz_languages::english;
use kibitz_play::{fresh_move, random_game, reachable};
use kibitz_rules::{BoardGame, State};

fn game(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

#[test]
fn every_position_is_over_or_has_a_move_and_never_has_two_outcomes() {
    let (mut games, mut near) = (20, 6000);
    for built_in in kibitz_games::ALL {
        // From here on a position has many more moves.
        if built_in.name == "chess" {
            (games, near) = (2, 100);
        }
        let game = game(built_in.name);
        let played =
            (0..games).flat_map(|number| random_game(&game, Seed(1), number, 300).states(&game));
        for position in reachable(&game, near).states.into_iter().chain(played) {
            let (outcome, moves) = (game.outcome(&position), game.moves(&position));
            assert!(outcome.is_some() || !moves.is_empty(), "{position}");
            assert!(game.verdicts(&position).all(|verdict| Some(verdict) == outcome), "{position}");
            assert!(moves.is_sorted_by(|a, b| a < b), "{position}");
        }
    }
}

/// After a deliberate change, `UPDATE_EXPECT=1` writes the files anew.
#[test]
fn each_game_reads_and_plays_as_its_stored_playthrough() {
    for built_in in kibitz_games::ALL {
        let game = game(built_in.name);
        let mut text = english::print(&built_in.rules()).unwrap() + "\n";
        let record = random_game(&game, Seed(1), 1, 40);
        for position in record.states(&game) {
            match game.outcome(&position) {
                Some(outcome) => writeln!(text, "{position}: {outcome}").unwrap(),
                None => {
                    writeln!(text, "{position}: {} moves", game.moves(&position).len()).unwrap()
                }
            }
        }
        let path = Path::new("tests/playthroughs").join(built_in.name).with_extension("txt");
        if std::env::var_os("UPDATE_EXPECT").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert_eq!(text, std::fs::read_to_string(path).unwrap());
    }
}

#[test]
fn tic_tac_toe_has_its_well_known_numbers_of_positions() {
    let game = game("tictactoe");
    let all = reachable(&game, 10_000).states;
    let ending_in = |outcome| all.iter().filter(|p| game.outcome(p) == Some(outcome)).count();
    assert_eq!((all.len(), Outcome::ALL.map(ending_in)), (5478, [626, 316, 16]));
}

#[test]
fn the_second_player_wins_hexapawn() {
    fn winner(game: &BoardGame, at: State) -> Player {
        if let Some(Outcome::Win(player)) = game.outcome(&at) {
            return player;
        }
        let wins = |board| winner(game, game.play(&at, board)) == at.to_move;
        if game.moves(&at).iter().any(wins) { at.to_move } else { at.to_move.opponent() }
    }
    let game = game("hexapawn");
    assert_eq!(winner(&game, game.initial()), Player::O);
}

#[test]
fn published_counts_of_move_sequences_hold() {
    fn sequences(game: &BoardGame, at: State, plies: usize) -> usize {
        let after = |board| sequences(game, game.play(&at, board), plies - 1);
        if plies == 0 { 1 } else { game.moves(&at).iter().map(after).sum() }
    }
    let counts =
        |game: BoardGame| [1, 2, 3, 4].map(|plies| sequences(&game, game.initial(), plies));
    assert_eq!(counts(game("breakthrough")), [22, 484, 11_132, 256_036]);
    assert_eq!(counts(game("connect-four")), [7, 49, 343, 2401]);

    assert_eq!(counts(kibitz_games::open("othello:8".as_ref()).unwrap().game), [4, 12, 56, 244]);
}

#[test]
fn a_fresh_move_repeats_none_until_all_are_played_and_any_may_come_first() {
    let game = game("tictactoe");
    let (start, mut firsts) = (game.initial(), BTreeSet::new());
    for seed in (0..100).map(Seed) {
        let visit = |n| fresh_move(&game, &start, (0..n).map(|number| seed.dice(number, 0)));
        let played = Vec::from_iter((1..=18).map(|n| visit(n).unwrap()));
        for round in played.chunks(9) {
            assert!(BTreeSet::from_iter(round).into_iter().eq(&game.moves(&start)));
        }
        firsts.insert(played[0]);
    }
    assert_eq!(firsts.len(), 9);
}
