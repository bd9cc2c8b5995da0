//! A demo that ends early leaves no process behind, and keeps its finished games.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command};
use std::time::{Duration, Instant};

use kibitz_rules::log;

use crate::support::{PATIENCE, Scratch};

/// A demo that has finished two games and has many to go.
struct Running {
    demo: Child,
    stderr: BufReader<ChildStderr>,
    /// Each node's process id and command line.
    nodes: Vec<(String, String)>,
}

impl Running {
    fn start(scratch: &Scratch) -> Self {
        let mut demo = scratch
            .command(&["demo", "hexapawn", "--games", "100", "--out", "out"])
            .spawn()
            .unwrap();
        let mut stderr = BufReader::new(demo.stderr.take().unwrap());
        assert!((&mut stderr).lines().any(|line| line.unwrap().contains("game  3")));
        let children =
            fs::read_to_string(format!("/proc/{0}/task/{0}/children", demo.id())).unwrap();
        let node =
            |id: &str| (id.to_owned(), fs::read_to_string(format!("/proc/{id}/cmdline")).unwrap());
        let nodes = Vec::from_iter(children.split_whitespace().map(node));
        assert_eq!(nodes.len(), 10);
        Self { demo, stderr, nodes }
    }

    fn node(&self, name: &str) -> &(String, String) {
        self.nodes.iter().find(|(_, command)| command.split('\0').any(|arg| arg == name)).unwrap()
    }

    /// Signals one of its processes, waits for all of them, and gives the exit code and last line.
    fn end(mut self, signal: &str, process: &str) -> (Option<i32>, String) {
        assert!(
            Command::new("sh")
                .args(["-c", "kill -s $0 $1", signal, process])
                .status()
                .unwrap()
                .success()
        );
        let mut rest = String::new();
        self.stderr.read_to_string(&mut rest).unwrap();
        let (code, start) = (self.demo.wait().unwrap().code(), Instant::now());
        // A process that has ended, but has not been waited for, has no command line.
        let lives = |(id, command): &(String, String)| {
            fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|now| now == *command)
        };
        while self.nodes.iter().any(lives) {
            assert!(start.elapsed() < PATIENCE, "a node outlives the demo");
            std::thread::sleep(Duration::from_millis(50));
        }
        (code, rest.lines().last().unwrap_or_default().to_owned())
    }
}

fn assert_keeps_games(scratch: &Scratch, out: &str) {
    let log = format!("{out}/games.jsonl");
    assert!(log::read(&scratch.read(&log)).unwrap().len() >= 2);
    assert!(scratch.succeeds(&["learn", &format!("{out}/bag")]).contains("A player moves"));
}

#[test]
fn ctrl_c_ends_everything_and_leaves_an_earlier_run_as_it_was() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/games.jsonl", "precious");
    let running = Running::start(&scratch);
    let demo = running.demo.id().to_string();
    let (code, message) = running.end("INT", &demo);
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
fn the_death_of_a_node_ends_everything_and_is_named() {
    for name in ["vision", "observer"] {
        let scratch = Scratch::new();
        let running = Running::start(&scratch);
        let node = running.node(name).0.clone();
        let (code, message) = running.end("KILL", &node);
        assert!(
            code == Some(1) && message.contains(&format!("the {name} node died: signal: 9")),
            "{message}"
        );
        assert_keeps_games(&scratch, "out");
    }
}

#[test]
fn no_node_outlives_a_killed_demo_and_the_wannabe_is_told_no_game() {
    let scratch = Scratch::new();
    let running = Running::start(&scratch);
    assert!(
        running.node("protagonist").1.contains("hexapawn")
            && !running.node("wannabe").1.contains("hexapawn")
    );
    let demo = running.demo.id().to_string();
    assert_eq!(running.end("KILL", &demo).0, None);
    assert_keeps_games(&scratch, "out");
}
