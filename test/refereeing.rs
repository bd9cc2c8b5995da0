//! A wannabe that cheats is caught by the protagonist, and counted by the referee.

use std::time::Duration;

use kibitz_bus::msg::{self, Label, Move, Readiness, Turn, TurnEnd};
use kibitz_bus::{Bus, Enforcement, Inbox, Policy, Router, topics};
use kibitz_launcher::Launch;
use kibitz_nodes::convert::game::board_message;
use kibitz_nodes::observer::Report;
use kibitz_table::Viewer::{Protagonist, Wannabe};

use crate::support::{PATIENCE, Scratch};

/// Sets up its first game wrongly, clears the board in its second, and passes in its third.
/// Gives the game and the turn of each board that was labelled illegal.
async fn cheat(bus: &Bus) -> Vec<(u32, u32)> {
    let (mut turns, ends) = (
        Inbox::of(bus, topics::turn()).unwrap(),
        bus.publisher(topics::turn_end(Wannabe)).unwrap(),
    );
    let (mut moved, moves) = (
        Inbox::of(bus, topics::moved(Wannabe)).unwrap(),
        bus.publisher(topics::moves(Wannabe)).unwrap(),
    );
    let (mut labels, ready) = (
        Inbox::of(bus, topics::outcome(Protagonist)).unwrap(),
        bus.publisher(topics::ready()).unwrap(),
    );
    let _there = bus.announce().unwrap();
    loop {
        let Turn { id, task, .. } = match turns.next().await {
            Turn { phase: Turn::FINISHED, .. } => break,
            turn if turn.agent == Turn::WANNABE => turn,
            _ => continue,
        };
        let target = match (task, id.game) {
            (Turn::SET_UP, 2) => Some("xxx/.../oo."),
            (Turn::SET_UP, _) => Some("xxx/.../ooo"),
            (Turn::MOVE, 3) => Some(".../.../..."),
            _ => None,
        };
        if let Some(target) = target {
            let request = Move { id, target: board_message(&target.parse().unwrap()) };
            moved.ask(&moves, &request, |moved| (moved.id == id).then_some(())).await.unwrap();
        }
        match task {
            Turn::LEARN => ready.send(&Readiness { id, has_questions: false }).unwrap(),
            _ => ends.send(&TurnEnd { id, first: msg::Board::X }).unwrap(),
        }
    }
    let mut illegal = Vec::new();
    while illegal.last().is_none_or(|&(game, _)| game < 4) {
        let label = labels.next().await;
        illegal.extend((label.outcome == Label::ILLEGAL).then_some((label.id.game, label.id.turn)));
    }
    illegal.dedup();
    illegal
}

#[tokio::test(flavor = "multi_thread")]
async fn an_illegal_move_ends_the_game_and_is_in_the_report() {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await.unwrap();
    let scratch = Scratch::new();
    let mut launch = Launch::new(scratch.plan(1), |_| {});
    for node in kibitz_run::NODES.into_iter().filter(|&node| node != "wannabe") {
        launch.start(router.address(node));
    }
    let bus = Bus::connect(&router.address("wannabe")).await.unwrap();
    assert_eq!(
        tokio::time::timeout(PATIENCE, cheat(&bus)).await.unwrap(),
        [(2, 0), (3, 2), (4, 2)]
    );
    // The observer may hear the last turns after the cheat does. It reports once it has.
    let reported = async {
        while !scratch.path("report.json").exists() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(PATIENCE, reported).await.unwrap();
    launch.end().await.unwrap();
    let report: Report = serde_json::from_str(&scratch.read("report.json")).unwrap();
    assert_eq!((report.games_played_by_wannabe, report.illegal_moves_by_wannabe), (3, 3));
}
