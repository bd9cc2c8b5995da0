//! A demo that ends early leaves no process behind, and keeps its finished games.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr};
use std::time::{Duration, Instant};

use kibitz_records::log;

use crate::support::{PATIENCE, Process, Scratch, signal};

/// A demo that has finished two games and has many to go.
struct Running {
    demo: Child,
    stderr: BufReader<ChildStderr>,
    nodes: Vec<Process>,
}

impl Running {
    fn start(scratch: &Scratch) -> Self {
        let mut demo = scratch
            .command(&["demo", "hexapawn", "--games", "100", "--out", "out"])
            .spawn()
            .unwrap();
        let mut stderr = BufReader::new(demo.stderr.take().unwrap());
        assert!((&mut stderr).lines().any(|line| line.unwrap().contains("game  3")));
        let nodes = Process::children(demo.id());
        assert_eq!(nodes.len(), 10);
        Self { demo, stderr, nodes }
    }

    fn node(&self, name: &str) -> &Process {
        self.nodes.iter().find(|node| node.has(name)).unwrap()
    }

    /// Waits for all of its processes, and gives the exit code and the last line.
    fn end(mut self) -> (Option<i32>, String) {
        let mut rest = String::new();
        self.stderr.read_to_string(&mut rest).unwrap();
        let (code, start) = (self.demo.wait().unwrap().code(), Instant::now());
        while self.nodes.iter().any(Process::lives) {
            assert!(start.elapsed() < PATIENCE, "a node outlives the demo");
            std::thread::sleep(Duration::from_millis(50));
        }
        (code, rest.lines().last().unwrap_or_default().to_owned())
    }
}

fn assert_keeps_games(scratch: &Scratch, out: &str) {
    let log = format!("{out}/games.jsonl");
    assert!(log::read(&scratch.read(&log)).unwrap().len() >= 2);
    assert!(scratch.succeeds(&["learn", &format!("{out}/bag")]).contains("On your turn"));
}

#[test]
fn ctrl_c_ends_everything_and_leaves_an_earlier_run_as_it_was() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/games.jsonl", "precious");
    let running = Running::start(&scratch);
    signal("INT", running.demo.id());
    let (code, message) = running.end();
    assert!(
        message.starts_with("kibitz: interrupted.")
            && message.ends_with("games are in out/unfinished/games.jsonl"),
        "{message}"
    );
    assert_eq!((code, scratch.read("out/games.jsonl").as_str()), (Some(130), "precious"));
    assert_keeps_games(&scratch, "out/unfinished");
    assert!(scratch.path("out/unfinished/bag/metadata.yaml").exists());
}

#[test]
fn the_death_of_the_table_ends_everything_and_is_named() {
    let scratch = Scratch::new();
    let running = Running::start(&scratch);
    running.node("table").signal("KILL");
    let (code, message) = running.end();
    assert!(code == Some(1) && message.contains("the table node died: signal: 9"), "{message}");
    assert_keeps_games(&scratch, "out");
}

#[test]
fn a_node_that_keeps_failing_ends_everything_with_its_own_words() {
    let scratch = Scratch::new();
    let running = Running::start(&scratch);
    let journal = scratch.path("out/journal/vision.jsonl");
    fs::write(journal, "{\"version\": 2, \"subject\": 0}\n").unwrap();
    running.node("vision").signal("KILL");
    let (code, message) = running.end();
    let cause = "the vision node died: out/journal/vision.jsonl: this kibitz cannot read";
    assert!(code == Some(1) && message.contains(cause), "{message}");
    assert_keeps_games(&scratch, "out");
}

#[test]
fn no_node_outlives_a_killed_demo_and_the_wannabe_is_told_no_game() {
    let scratch = Scratch::new();
    let running = Running::start(&scratch);
    let told = ["protagonist", "wannabe"].map(|node| running.node(node).mentions("hexapawn"));
    assert_eq!(told, [true, false]);
    signal("KILL", running.demo.id());
    assert_eq!(running.end().0, None);
    assert_keeps_games(&scratch, "out");
}
