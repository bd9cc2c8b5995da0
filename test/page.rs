//! `kibitz serve`: in headless Chromium, by the scripts in `page/tests`; and over plain HTTP.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command};

use kibitz_dice::Seed;
use kibitz_play::random_games;
use kibitz_scenarios::film;

use kibitz_bus::msg::Truth;
use kibitz_bus::{bag, decode, topics};
use kibitz_nodes::convert::game::board;

use crate::recording;
use crate::support::{
    KIBITZ, Scratch, assert_same_game, assert_says, built_in, fixture, game, signal, stdout,
};

/// It sees no run but its own, and keeps its temporary files in the folder `tmp`.
struct Server<'a> {
    scratch: &'a Scratch,
    process: Child,
    host: String,
    /// The start of every path, with the secret.
    root: String,
}

impl<'a> Server<'a> {
    fn start(scratch: &'a Scratch, recording: &[&str]) -> Self {
        Self::start_on("127.0.0.1:0", scratch, recording)
    }

    fn start_on(host: &str, scratch: &'a Scratch, recording: &[&str]) -> Self {
        fs::create_dir_all(scratch.path("tmp")).unwrap();
        let mut command = scratch.command(&["serve", "--listen", host]);
        command
            .args(recording)
            .env("XDG_RUNTIME_DIR", scratch.path(""))
            .env("TMPDIR", scratch.path("tmp"));
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let [host, secret] = [2, 3].map(|part| line.split('/').nth(part).unwrap());
        Self { scratch, process, host: host.to_owned(), root: format!("/{secret}/") }
    }

    /// The screenshots stay in `target/tmp/page`.
    fn browse(&self, script: &str) {
        stdout(self.browser(script).output().unwrap());
    }

    fn browser(&self, script: &str) -> Command {
        let mut node = Command::new("node");
        node.arg(fixture(&format!("../page/tests/{script}.js")))
            .arg(format!("http://{}{}", self.host, self.root));
        node.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("page"));
        node.current_dir(self.scratch.path(""));
        node
    }

    /// The status and the whole response. `HOST` in a header stands for the server's, and `~/` for its root.
    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = request.replace("~/", &self.root);
        let headers = headers.replace("HOST", &self.host).replace('|', "\r\n");
        write!(stream, "{request} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n{body}")
            .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    /// Ctrl-C ends it, and it leaves no file behind.
    fn end(mut self) {
        signal("INT", self.process.id());
        assert!(self.process.wait().unwrap().success());
        assert_eq!(fs::read_dir(self.scratch.path("tmp")).unwrap().count(), 0);
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}

#[test]
fn a_game_is_taught_by_clicking_and_then_played_and_downloaded() {
    let (scratch, games) = (Scratch::new(), random_games(&game(built_in("hexapawn")), Seed(1), 10));
    scratch.write("games.jsonl", String::from_iter(games.iter().map(|game| game.to_line())));
    let server = Server::start(&scratch, &[]);
    server.browse("teach");
    server.end();
    for file in ["rules.txt", "rules.pl", "rules.scm", "rules.kif"] {
        assert_eq!(
            scratch.succeeds(&["compare", "hexapawn", file]),
            "They agree in all 135 reachable positions.\n"
        );
    }
}

#[test]
fn questions_are_answered_on_their_cards_until_the_rules_are_exact() {
    let (scratch, games) =
        (Scratch::new(), random_games(&game(built_in("hexapawn-b")), Seed(1), 2));
    scratch.write("games.jsonl", String::from_iter(games.iter().map(|game| game.to_line())));
    scratch.write("teacher", format!("exec '{KIBITZ}' answer hexapawn-b"));
    let server = Server::start(&scratch, &[]);
    server.browse("questions");
    server.end();
    scratch.succeeds(&["learn", "answered.jsonl", "-o", "again.pl"]);
    for file in ["rules.pl", "again.pl"] {
        assert_same_game(built_in("hexapawn-b"), &scratch.read(file));
    }
}

#[test]
fn a_game_with_kinds_holes_and_long_turns_is_invented_and_records_are_opened() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "checkers", "--games=30", "-o", "checkers.jsonl"]);
    scratch.succeeds(&["convert", "checkers.jsonl", "-o", "club.pdn"]);
    let server = Server::start(&scratch, &[]);
    server.browse("inventing");
    server.end();
    assert!(scratch.succeeds(&["learn", "invented.jsonl"]).contains("hexagon"));
}

#[test]
fn every_built_in_game_opens_and_turns_of_several_steps_are_clicked() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    server.browse("play");
    server.end();
}

#[test]
fn a_demo_is_started_watched_and_stopped_and_its_result_outlasts_the_server() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    server.browse("watch");
    server.end();
    let server = Server::start(&scratch, &[]);
    server.browse("last-run");
    server.end();
    assert_eq!(
        scratch.succeeds(&["learn", "games.jsonl"]).split("\nOpen").next().unwrap(),
        scratch.read("rules.txt")
    );
}

#[test]
fn an_open_page_goes_on_with_the_next_server_and_the_old_secret_does_not() {
    let scratch = Scratch::new();
    let first = Server::start(&scratch, &[]);
    let (host, old_root) = (first.host.clone(), first.root.clone());
    let mut browser = first.browser("restart").spawn().unwrap();
    let mut wait_for = |file| {
        while !scratch.path(file).exists() {
            assert_eq!(browser.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    };
    wait_for("is-open");
    first.end();
    wait_for("has-noticed");
    let second = Server::start_on(&host, &scratch, &[]);
    assert!(browser.wait().unwrap().success());
    for path in [format!("{old_root}key"), "/key".into()] {
        assert_eq!(second.ask(&format!("GET {path}"), "Host: HOST", "").0, 403);
    }
    second.end();
}

#[test]
fn a_finished_run_with_kinds_shows_the_board_as_the_last_move_left_it() {
    let scratch = Scratch::new();
    scratch.write("crowns.rules", crate::demo::CROWNS);
    scratch.succeeds(&["demo", "crowns.rules", "--games=4", "--out=out"]);
    let mut last = None;
    bag::read(&scratch.path("out/bag"), &[topics::truth().0], |message| {
        last = board(&decode::<Truth>(message.bytes).unwrap().board);
        Ok(())
    })
    .unwrap();
    scratch.write("last-board.txt", last.unwrap().to_string().replace('/', ""));
    let server = Server::start(&scratch, &[]);
    server.browse("watch-kinds");
    server.end();
}

#[test]
fn a_recording_is_read_corrected_and_downloaded() {
    let scratch = Scratch::new();
    let moves = recording::write_pictures(&scratch, 12);
    scratch.write("moves.txt", moves.join(" "));
    film::run_in(
        &scratch.path(""),
        "ffmpeg -v error -framerate 1 -i %d.jpg -pix_fmt yuv420p game.mp4",
    );
    fs::create_dir(scratch.path("photos")).unwrap();
    for number in (0..=12).filter(|number| !(5..=6).contains(number)) {
        fs::rename(
            scratch.path(&format!("{number}.jpg")),
            scratch.path(&format!("photos/IMG #{number}.jpg")),
        )
        .unwrap();
    }
    let server = Server::start(&scratch, &["game.mp4"]);
    server.browse("record");
    server.end();
    let server = Server::start(&scratch, &[]);
    server.browse("record-again");
    server.end();
    let replayed = scratch.replayed("game.sgf");
    assert_eq!((&replayed["PB"], &replayed["KM"]), (&"Zoë ] <b>".into(), &6.5.into()));
    assert_eq!(recording::points_in(&scratch.read("game.sgf")), moves);
}

#[test]
fn chess_is_mended_corners_are_dragged_and_an_unknown_game_becomes_a_lesson() {
    use recording::chess::{MOVES, write_photos};

    let scratch = Scratch::new();
    let (first, second) = (film::played("chess", MOVES), film::played("chess", "d4 d5 c4 e6 Nc3"));
    write_photos(&scratch, "club", &[&first[..7], &first[9..], &second].concat());
    scratch.write("club/3b.jpg", "no picture");
    write_photos(
        &scratch,
        "new game",
        &film::played("octapawn", "a1-a2 d4-d3 b1-b2 c4-c3 b2-c3 d3-d2"),
    );
    let corners = recording::chess::write_hard_photos(&scratch, "hard", &first[..3]);
    scratch.write("corners.json", serde_json::to_string(&corners).unwrap());
    let server = Server::start(&scratch, &["club"]);
    server.browse("record-chess");
    server.end();
    let text = scratch.read("games.pgn").replace('\n', " ");
    let (one, other) = text.rsplit_once("[Event").unwrap();
    assert_says(one, &["[White \"Ada\"]", "4. Nf3 Bg4 5. Bc4 Nc6 6. O-O O-O-O 7. h3 *"]);
    assert_says(other, &["[White \"?\"]", "/RNBQKBN1 w Qkq", "1. d4 d5 2. c4 e6 3. Nc3 1/2-1/2"]);
}

#[test]
fn other_sites_and_those_who_lack_the_secret_are_refused() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    for (request, headers, status) in [
        ("POST ~/record/begin", "Host: HOST|Origin: http://HOST|Sec-Fetch-Site: same-origin", 200),
        ("GET ~/record/list", "Host: localhost:1", 200),
        ("GET ~/", "Host: HOST|Sec-Fetch-Site: cross-site", 200),
        ("POST ~/record/begin", "Host: HOST|Origin: http://site.example", 403),
        ("POST ~/record/begin", "Host: HOST|Origin: http://127.0.0.1:1", 403),
        ("POST ~/record/begin", "Host: HOST|Origin: null", 403),
        ("GET ~/watch/picture", "Host: HOST|Sec-Fetch-Site: same-site", 403),
        ("GET ~/", "Host: localhost.site.example", 403),
        ("GET /", "Host: HOST", 403),
        ("GET /watch/picture", "Host: HOST", 403),
        ("POST /00000000000000000000000000000000/record/begin", "Host: HOST", 403),
        ("GET ~/record/list", "Host: site.example|Origin: http://site.example", 403),
    ] {
        let (given, response) = server.ask(request, headers, "");
        assert_eq!(given, status, "{request} {headers}");
        assert!(response.contains("frame-ancestors 'none'"));
    }
    assert_eq!(
        fs::metadata(scratch.state().join("kibitz")).unwrap().permissions().mode() & 0o077,
        0
    );
    let taken = scratch.fails(&["serve", "--listen", &server.host], "");
    assert!(taken.contains("choose another with --listen"), "{taken}");
    server.end();
}

#[test]
fn bad_requests_get_their_cause_and_uploads_have_limits() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &[]);
    let (_, begun) = server.ask("POST ~/record/begin", "Host: HOST", "");
    let id = begun.lines().last().unwrap().trim_matches('"');
    scratch.succeeds(&["convert", "hexapawn", "-o", "own.pl"]);
    let small = r#"{"rules": {"name": "hexapawn"}, "boards": ["x."], "level": 5}"#;
    let none = r#"{"rules": {"name": "hexapawn"}, "boards": []}"#;
    let (path, huge) = (r#"{"name": "own.pl"}"#, r#"{"name": "go", "size": "21"}"#);
    for (request, length, body, cause) in [
        ("PUT ~/record/ID/files/a.mp4", 3 << 30, "", "the limit is 2 GiB"),
        ("PUT ~/record/ID/files/..%2Fa.jpg", 0, "", "no file's name"),
        ("PUT ~/record/ID/files/..", 0, "", "no file's name"),
        ("POST ~/play/reply", small.len(), small, "the board is 1×2"),
        ("POST ~/play/moves", none.len(), none, "the match has no board"),
        ("POST ~/play/open", path.len(), path, "no such built-in game"),
        ("POST ~/play/open", huge.len(), huge, "from 2x2 to 20x20"),
        ("POST ~/teach/learn", 10, r#"{"log":""}"#, "there is no game in the log"),
        ("POST ~/teach/open?name=a.pgn", 2, "e5", "e5 is no legal move"),
        ("POST ~/watch/start", 9, "\"--robot\"", "no such built-in game"),
        ("GET ~/record/1/pictures/0", 0, "", "no such recording"),
    ] {
        let headers = format!("Host: HOST|Content-Type: application/json|Content-Length: {length}");
        let (status, response) = server.ask(&request.replace("ID", id), &headers, body);
        assert!(status == 422 && response.contains(cause), "{response}");
    }
    server.end();
}

#[test]
fn a_stored_recording_of_chess_opens_with_its_start_its_checked_move_and_its_names() {
    let scratch = Scratch::new();
    let copy = "mkdir -p \"$XDG_STATE_HOME/kibitz/recordings\" && cp -r \"$0\" \"$_/1\"";
    stdout(scratch.shell(copy).arg(fixture("stored/chess-recording")).output().unwrap());
    let server = Server::start(&scratch, &[]);
    let get = |path: &str| server.ask(&format!("GET ~/record/1/{path}"), "Host: HOST", "").1;
    assert_says(&get("record"), &["[White \\\"White\\\"]", "/RNBQKBN1 w Qkq", "1. g4 b6 1-0"]);
    assert_says(&get("state"), &["\"is_told\":true", "the checking of Move 2"]);
    server.end();
}

#[test]
fn a_stored_recording_and_a_stored_last_run_still_open() {
    let scratch = Scratch::new();
    stdout(
        scratch
            .shell("cp -r \"$0\" \"$XDG_STATE_HOME\"")
            .arg(fixture("stored/state"))
            .output()
            .unwrap(),
    );
    let server = Server::start(&scratch, &[]);
    let get = |path: &str| -> serde_json::Value {
        let (_, response) = server.ask(&format!("GET ~/{path}"), "Host: HOST", "");
        serde_json::from_str(response.lines().last().unwrap()).unwrap()
    };
    let id = get("record/list")["recordings"][0]["id"].as_str().unwrap().to_owned();
    let sheet = &get(&format!("record/{id}/state"))["sheet"];
    let second = &sheet["games"][0]["turns"][1];
    assert_eq!((&second["at"], &second["is_told"]), (&serde_json::json!([0, 0]), &true.into()));
    assert_eq!(sheet["games"][0]["heading"]["black"], "Black");
    // The wannabe watched 45 games, and played 3.
    assert_eq!(get("watch/run")["run"]["results"].as_array().unwrap().len(), 48);
    server.end();
}
