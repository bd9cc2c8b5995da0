//! Our bags as PyPI's rosbags reads them, and its bags as we read them.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use kibitz_bus::msg::Label;
use kibitz_bus::{bag, decode, topics};
use serde_json::Value;

use crate::reference::SHORT;
use crate::support::{Scratch, fixture, stdout};

const LABELS: [&str; 3] = ["/turn", "/protagonist/outcome", "/antagonist/outcome"];
const VIEWS: [&str; 1] = ["/wannabe/view"];
const PICTURES: [&str; 3] = ["/pendulum/shot", "/pendulum/image/compressed", "/camera/camera_info"];

/// A script that is given the reference run's bag.
fn python(script: &str) -> Command {
    let mut python = crate::support::python();
    python.arg(fixture(script)).arg(SHORT.out.join("bag"));
    python
}

/// A folder in which `bag` is a copy. `how` is its storage, compression, parts and namespace.
fn copy(how: [&str; 4], topics: &[&[&str]]) -> Scratch {
    let scratch = Scratch::new();
    let mut script = python("copy_bag.py");
    stdout(script.arg(scratch.path("bag")).args(how).args(topics.concat()).output().unwrap());
    scratch
}

fn assert_learns(scratch: &Scratch, command: &str, bag: &str) {
    let output = scratch.run(&[command, bag, "-o", "rules.pl", "--json"], "");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(scratch.read("rules.pl"), SHORT.read("rules.pl"));
    // The clauses' support counts the moves, so none is lost.
    let log = SHORT.out.join("games.jsonl");
    assert_eq!(stdout(output), scratch.succeeds(&["learn", "--json", log.to_str().unwrap()]));
}

fn storage_file(scratch: &Scratch) -> PathBuf {
    let files = fs::read_dir(scratch.path("bag")).unwrap().map(|file| file.unwrap().path());
    files.filter(|file| !file.ends_with("metadata.yaml")).max().unwrap()
}

#[test]
fn rosbags_reads_our_bag_and_so_do_learn_and_replay() {
    let counts: HashMap<String, u64> =
        serde_json::from_str(&stdout(python("check_bag.py").output().unwrap())).unwrap();
    let report: Value = serde_json::from_str(&SHORT.read("report.json")).unwrap();
    let games = kibitz_records::log::read(&SHORT.read("games.jsonl")).unwrap();
    let boards: usize = games.iter().map(|game| game.boards.len()).sum();
    assert!(counts["/pendulum/image/compressed"] >= boards as u64);
    assert!(counts["/joint_states"] > report["manipulations"].as_u64().unwrap());
    assert!(counts["/robot_description"] > 0 && counts["/tf_static"] > 0);
    for (command, bag) in [("learn", "bag/metadata.yaml"), ("replay", "bag")] {
        assert_learns(&Scratch::new(), command, SHORT.out.join(bag).to_str().unwrap());
    }
}

#[test]
fn no_label_of_a_training_game_is_said_again_in_the_wannabes_last_game() {
    let (outcomes, mut games) = (topics::PLAYERS.map(|player| topics::outcome(player).0), vec![]);
    bag::read(&SHORT.out.join("bag"), &outcomes, |message| {
        games.push(decode::<Label>(message.bytes).unwrap().id.game);
        Ok(())
    })
    .unwrap();
    let last = games.iter().position(|&game| game == 8).unwrap();
    assert!(games[last..].iter().all(|&game| game > 5), "{games:?}");
}

#[test]
fn every_storage_and_compression_gives_the_same_rules_whole_or_split() {
    for storage in ["MCAP", "SQLITE3"] {
        let own = (storage == "MCAP").then_some("STORAGE");
        for compression in ["NONE", "FILE", "MESSAGE"].into_iter().chain(own) {
            for [parts, namespace] in [["1", ""], ["12", "/lab/left"]] {
                let scratch = copy([storage, compression, parts, namespace], &[&LABELS, &VIEWS]);
                assert_learns(&scratch, "learn", "bag");
            }
        }
    }
}

#[test]
fn replay_needs_the_pictures_and_learn_the_views_and_both_need_every_label() {
    let scratch = copy(["SQLITE3", "MESSAGE", "3", "/lab"], &[&LABELS, &PICTURES]);
    assert_learns(&scratch, "replay", "bag");
    assert!(scratch.fails(&["learn", "bag"], "").contains("/wannabe/view"));
    let gantry = fixture("tables/gantry.toml");
    assert!(scratch.fails(&["replay", "bag", "--table", &gantry], "").contains("another --table"));

    let scratch = copy(["MCAP", "NONE", "1", ""], &[&LABELS, &VIEWS]);
    assert!(scratch.fails(&["replay", "bag"], "").contains("/pendulum/image/compressed"));
    let scratch = copy(["MCAP", "NONE", "1", ""], &[&LABELS[..2], &VIEWS]);
    assert!(scratch.fails(&["learn", "bag"], "").contains("has lost its label"));
}

#[test]
fn a_bag_cut_short_gives_its_finished_games_with_a_warning() {
    let all: [&[&str]; 3] = [&LABELS, &VIEWS, &PICTURES];
    let ours = Scratch::new();
    fs::create_dir(ours.path("bag")).unwrap();
    fs::copy(SHORT.out.join("bag/bag_0.mcap"), ours.path("bag/bag_0.mcap")).unwrap();
    let theirs = [["MCAP", "STORAGE"], ["MCAP", "FILE"], ["SQLITE3", "NONE"], ["SQLITE3", "FILE"]];
    let theirs = theirs.map(|[storage, compression]| copy([storage, compression, "1", ""], &all));
    for scratch in theirs.iter().chain([&ours]) {
        drop(fs::remove_file(scratch.path("bag/metadata.yaml")));
        let path = storage_file(scratch);
        let file = fs::File::options().write(true).open(&path).unwrap();
        // The wannabe's own games fill the last third.
        let length = file.metadata().unwrap().len();
        for (percent, expected) in [(90, 5..=5), (40, 2..=4)] {
            file.set_len(length * percent / 100).unwrap();
            let output = scratch.run(&["learn", "bag"], "");
            let said = String::from_utf8_lossy(&output.stderr).into_owned();
            let warning = |games| format!("cut short; learning from its {games} finished games");
            assert!(expected.map(warning).any(|w| said.contains(&w)), "{path:?}: {said}");
            assert!(stdout(output).contains("On your turn"));
        }
        file.set_len(1000).unwrap();
        assert!(scratch.fails(&["learn", "bag"], "").contains("no finished game"), "{path:?}");
    }
}

#[test]
fn a_last_file_that_a_power_cut_has_left_as_zeros_is_a_bag_cut_short() {
    for storage in ["MCAP", "SQLITE3"] {
        let scratch = copy([storage, "NONE", "9", ""], &[&LABELS, &VIEWS]);
        fs::write(storage_file(&scratch), [0; 8192]).unwrap();
        let output = scratch.run(&["learn", "bag", "-o", "rules.pl"], "");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cut short"), "{output:?}");
        assert_eq!(scratch.read("rules.pl"), SHORT.read("rules.pl"));
    }
}
