//! Nodes that are killed, and one that does not come back.

use std::io::{BufRead, BufReader};
use std::thread;
use std::time::Duration;

use kibitz_bus::msg::Turn;
use kibitz_bus::{Bus, Enforcement, Inbox, Policy, Router, topics};
use kibitz_launcher::{Launch, Plan};
use kibitz_run::NODES;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::timeout;

use crate::reference::{Reference, SHORT};
use crate::support::{PATIENCE, Process, Scratch, is_long_form, stdout};

/// Runs the job of `reference`, and kills `victims` in turn. Gives the number of restarts.
fn kill_during(
    reference: &Reference,
    victims: &mut impl Iterator<Item = &'static str>,
    dice: &mut ChaCha8Rng,
) -> usize {
    let scratch = Scratch::new();
    let mut demo = scratch.command(&["demo", "--out=out"]).args(&reference.job).spawn().unwrap();
    let (id, stderr) = (demo.id(), BufReader::new(demo.stderr.take().unwrap()));
    let reader = thread::spawn(|| String::from_iter(stderr.lines().map(|l| l.unwrap() + "\n")));
    while !reader.is_finished() {
        thread::sleep(Duration::from_millis(dice.random_range(0..1200)));
        let victim = victims.next().unwrap();
        // It may still be dead from the last time, or the run may be over.
        Process::children(id).iter().filter(|node| node.has(victim)).for_each(|n| n.signal("KILL"));
    }
    let (output, progress) = (demo.wait_with_output().unwrap(), reader.join().unwrap());
    assert!(output.status.success(), "{progress}");
    assert!(stdout(output).contains("match the true ones"));
    reference.assert_same(&scratch.path("out"), &scratch.path("out"), &progress);
    scratch.succeeds(&["learn", "out/bag"]);
    progress.matches("node died: signal: 9 (SIGKILL); starting it again").count()
}

#[test]
fn killing_each_node_in_turn_changes_no_game_and_no_rule() {
    let mut victims = NODES.into_iter().filter(|&node| node != "table").cycle();
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let (mut kills, mut runs) = (kill_during(&SHORT, &mut victims, &mut dice), 1);
    while kills < if is_long_form() { 100 } else { NODES.len() } {
        runs += 1;
        let reference = Reference::new(&[&format!("--seed={runs}")]);
        kills += kill_during(&reference, &mut victims, &mut dice);
    }
    println!("{kills} kills in {runs} runs");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_arm_stops_in_mid_move_for_a_lost_node_which_is_named_and_goes_on_when_it_is_back() {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await.unwrap();
    let (scratch, (warn, mut warnings)) = (Scratch::new(), unbounded_channel());
    // In real time, setting up the first game takes much longer than missing a node.
    let plan = Plan { pace: 1.0, ..scratch.plan(1) };
    let mut others = Launch::new(plan.clone(), move |text| drop(warn.send(text.to_owned())));
    NODES
        .iter()
        .filter(|&&n| n != "antagonist")
        .for_each(|node| others.start(router.address(node)));
    let antagonist = || {
        let mut launch = Launch::new(plan.clone(), |_| {});
        launch.start(router.address("antagonist"));
        launch
    };
    let (lost, bus) = (antagonist(), Bus::connect(&router.address("operator")).await.unwrap());

    let (mut turns, mut states) = (
        Inbox::of(&bus, topics::turn()).unwrap(),
        Inbox::of(&bus, topics::joint_states()).unwrap(),
    );
    let mut is_moving = async || {
        states.clear();
        let (first, mut has_moved) = (states.next().await.position, false);
        for _ in 0..8 {
            has_moved |= states.next().await.position != first;
        }
        has_moved
    };
    let test = async {
        while turns.next().await.task != Turn::SET_UP {}
        while !is_moving().await {}
        drop(lost);
        let mut unsaid = vec![
            "the arm has stopped: it hears nothing of the antagonist node",
            "the run waits for the antagonist node",
        ];
        while !unsaid.is_empty() {
            let warning = warnings.recv().await.unwrap();
            unsaid.retain(|words| *words != warning);
        }
        // The halt is still on its way at first.
        is_moving().await;
        assert!(!is_moving().await);
        turns.clear();
        assert_eq!(turns.next().await.task, Turn::SET_UP);

        let _back = antagonist();
        while !is_moving().await {}
    };
    timeout(PATIENCE, test).await.unwrap();
}
