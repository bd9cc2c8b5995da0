//! `kibitz transcribe` on photos of random games of chess and checkers, in rendered rooms that the reader was
//! not trained on: `cargo bench -p kibitz --bench rooms -- [ROOMS]`. The photos are kept in `target/tmp/rooms`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use kibitz_board::{Board, Player, Square, Symmetry};
use kibitz_dice::Seed;
use kibitz_play::random_game;
use kibitz_records::log;
use kibitz_studio::{Dice, Framing, Hand, Men, Room, Style, View};

const TURNS: u32 = 30;
/// The rooms of training have lesser seeds.
const FIRST_SEED: u64 = 2_000_000;

fn main() -> Result<()> {
    let rooms = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(30_u32);
    for (name, men) in [("chess", Men::Tall), ("checkers", Men::Discs)] {
        let (game, mut wrong, mut all, mut exact) =
            (kibitz_games::open(name.as_ref())?.game, 0, 0, 0);
        for room in 0..rooms {
            let truth = random_game(&game, Seed(1), room, TURNS).boards;
            let folder =
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("rooms/{name}-{room}"));
            if !folder.join(format!("{}.jpg", truth.len() - 1)).exists() {
                render(&folder, &truth, men, &mut Dice::new(FIRST_SEED + u64::from(room)))?;
            }
            let (found, truth) = (turns(&transcribe(&folder, name)?), turns(&truth));
            let own = strsim::generic_levenshtein(&truth, &found).min(truth.len());
            if own > 0 {
                println!("  {name}, room {room}: {own} of {} turns wrong", truth.len());
            }
            (wrong, all, exact) = (wrong + own, all + truth.len(), exact + u32::from(own == 0));
        }
        println!(
            "{name}: {exact} of {rooms} games exact, and {} of {all} turns right",
            all - wrong
        );
    }
    Ok(())
}

/// From one side or another, with either colour first. One photo in eight has a hand in it.
fn render(folder: &Path, boards: &[Board], men: Men, dice: &mut Dice) -> Result<()> {
    fs::create_dir_all(folder)?;
    let room = Room::of_cells(dice, boards[0].size(), Style::Chequered, men);
    let view = View {
        tilt: dice.between(0.0, 0.7),
        framing: Framing::Picture([640, 480], 0.7),
        ..View::any(dice)
    };
    let turn = Symmetry { swaps_sides: dice.chance(0.5), ..Symmetry::default() };
    for (number, board) in boards.iter().enumerate() {
        let place = [dice.between(0.0, 7.0), dice.between(0.0, 7.0)];
        let hand = dice.chance(0.125).then(|| Hand::reaching(dice, place));
        let sides = turn.of_board(&Board::from_fn(board.size(), |square| board.at(square)));
        room.photograph(&view, &sides, hand.as_ref())
            .picture
            .save(folder.join(format!("{number}.jpg")))?;
    }
    Ok(())
}

/// No boards, if it fails.
fn transcribe(folder: &Path, rules: &str) -> Result<Vec<Board>> {
    let (scratch, mut kibitz) = (tempfile::tempdir()?, Command::new(env!("CARGO_BIN_EXE_kibitz")));
    let out = scratch.path().join("games.jsonl");
    kibitz.arg("transcribe").arg(folder).args(["--rules", rules, "-o"]).arg(&out).output()?;
    let games = log::read(&fs::read_to_string(out).unwrap_or_default()).unwrap_or_default();
    Ok(games.into_iter().flat_map(|game| game.boards).collect())
}

/// Each as the squares that it changes, and whose they become.
fn turns(boards: &[Board]) -> Vec<Vec<(Square, Option<Player>)>> {
    let turn = |[before, after]: &[Board; 2]| {
        before.differences(after).into_iter().map(|at| (at, after.at(at))).collect()
    };
    boards.array_windows().map(turn).collect()
}
