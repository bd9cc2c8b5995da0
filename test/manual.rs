//! The README, the docs and every `--help`: their commands run, and their links lead somewhere.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Stdio;

use clap::{CommandFactory, Parser};
use kibitz::commands::Arguments;
use kibitz_board::{Board, Player, Position, Size};
use kibitz_scenarios::film;

use crate::recording;
use crate::reference::SHORT;
use crate::support::{Scratch, fixture, signal, stdout};

/// A command with one of these words needs hardware, a network or a person's own pictures. Only its
/// flags are checked here; other tests run its like against stand-ins.
const ELSEWHERE: [&str; 10] = [
    "--robot",
    "--webcam",
    "doctor",
    "setup",
    "my-table/table.toml",
    "router",
    "host",
    "node",
    "--listen",
    "--corners",
];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(fixture("../docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .chain([fixture("../README.md").into()])
        .filter(|path| path.extension() == Some("md".as_ref()));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A line for the shell, and the output that is shown for it.
type Step = (String, Vec<String>);

fn steps(block: &str) -> Vec<Step> {
    let (mut steps, mut link) = (Vec::<Step>::new(), "");
    for line in block.lines() {
        let command = line.trim().trim_start_matches("$ ").split(" #").next().unwrap().trim();
        let command = command.replace("./run ", "kibitz ").replace("$link", link);
        let is_ours = command.starts_with("kibitz ") || command.contains("| kibitz ");
        match (line.strip_prefix("link="), steps.last_mut()) {
            (Some(flags), _) => link = flags.trim_matches('\''),
            _ if ["test", "deb", "rig"]
                .iter()
                .any(|own| command.starts_with(&format!("kibitz {own}"))) => {}
            _ if is_ours => steps.push((command, Vec::new())),
            (_, Some((_, shown))) if block.starts_with("console") => shown.push(line.into()),
            _ => {}
        }
    }
    steps
}

fn help_examples(command: &clap::Command) -> Vec<Vec<Step>> {
    let own = steps(&command.get_after_help().map(ToString::to_string).unwrap_or_default());
    let name = command.get_name();
    assert!(own.iter().any(|(line, _)| line.contains(name)), "{name} has no example");
    let others = command.get_subcommands().filter(|other| other.get_name() != "help");
    [own].into_iter().chain(others.flat_map(help_examples)).collect()
}

/// The files that the examples take a reader to have.
fn readers_files() -> Scratch {
    let (scratch, empty) = (Scratch::new(), Board::empty(Size::new(15, 15).unwrap()));
    fs::create_dir(scratch.path("photos")).unwrap();
    for (number, (_, board)) in
        film::game(Position { board: empty, to_move: Player::X }, 4).iter().enumerate()
    {
        recording::picture(board).save(scratch.path(&format!("photos/{number}.jpg"))).unwrap();
    }
    scratch.write_heic("board.heic", &recording::picture(&empty));
    recording::watching::write_videos(&scratch);
    recording::chess::write_video(&scratch);
    let script = "set -e; cp \"$0\"/{games.jsonl,rules.*,examples.csv,strategy.pl} .; cp photos/3.jpg board.jpg
        ffmpeg -v error -framerate 1/15 -i photos/%d.jpg -preset ultrafast -pix_fmt yuv420p game.mp4
        for name in game part1 part2; do cp game.mp4 $name.mov; done
        kibitz convert connect-four -o connect-four.kif
        mkdir more-games; kibitz selfplay chess --games 2 -o chess.jsonl; kibitz convert chess.jsonl -o club.pgn
        echo '1. f3 e5 2. g4 Qh4# 0-1' >more-games/short.pgn";
    stdout(scratch.shell(script).arg(fixture("stored")).output().unwrap());
    scratch
}

/// A command that goes on for minutes is ended once it says that it is at work.
fn begin(scratch: &Scratch, line: &str, sign: &str) {
    let mut child =
        scratch.shell(&format!("exec {line} 2>&1")).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let before = Vec::from_iter(lines.by_ref().take_while(|line| !line.contains(sign)));
    signal("INT", child.id());
    lines.for_each(drop);
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 130)), "{line}: {before:?}");
}

fn run(scratch: &Scratch, (line, shown): &Step) {
    let words = Vec::from_iter(line.split_whitespace());
    if words.iter().any(|word| ELSEWHERE.contains(word)) {
        return drop(
            Arguments::try_parse_from(words).unwrap_or_else(|error| panic!("{line}: {error}")),
        );
    }
    match words[1] {
        "serve" => begin(scratch, &format!("{line} --listen 127.0.0.1:0"), "Open http"),
        "demo" => begin(scratch, line, "Calibrating vision"),
        _ => {
            // Ten trials take minutes.
            let line = line.replace("strategy curves", "strategy curves --trials 1");
            let output = scratch.shell(&format!("exec 2>&1; {line}")).output().unwrap();
            let said = String::from_utf8_lossy(&output.stdout);
            assert!(
                output.status.success() && shown.iter().all(|line| said.contains(line)),
                "{line}: {said}"
            );
        }
    }
}

#[test]
fn every_help_has_an_example_and_every_command_that_is_shown_runs() {
    let mut command = Arguments::command();
    command.build();
    let mut blocks = help_examples(&command);
    for (_, text) in pages() {
        blocks.extend(text.split("```").skip(1).step_by(2).map(steps));
    }
    blocks.retain(|steps| !steps.is_empty());
    assert!(blocks.len() > 50);
    let files = readers_files();
    for steps in blocks {
        let scratch = Scratch::new();
        stdout(scratch.shell("cp -r \"$0\"/. .").arg(files.path("")).output().unwrap());
        symlink(&SHORT.out, scratch.path("run")).unwrap();
        steps.iter().for_each(|step| run(&scratch, step));
    }
}

/// A doc comment on a group of flags would take its place.
#[test]
fn each_command_s_own_help_begins_with_its_line_in_the_list() {
    let (listed, mut built) = (Arguments::command(), Arguments::command());
    built.build();
    for (line, own) in listed.get_subcommands().zip(built.get_subcommands()) {
        assert_eq!(line.get_about(), own.get_about());
    }
}

fn anchors(text: &str) -> Vec<String> {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    let anchor =
        |line: &str| String::from_iter(line.trim_start_matches('#').trim().chars().filter(is_kept));
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings.map(|line| anchor(line).to_lowercase().replace(' ', "-")).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        let pictures = text.split("src=\"").skip(1).filter_map(|rest| rest.split('"').next());
        for link in links.chain(pictures).filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            assert!(
                target.exists() && (anchor.is_empty() || has_anchor()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
