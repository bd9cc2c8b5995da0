//! The commands for a robot's owner: `calibrate`, `setup` and `doctor`.

use std::fs;
use std::time::Duration;

use kibitz_bus::msg::{Help, SetBoolResponse};
use kibitz_bus::{Bus, Credential, Enforcement, Inbox, Policy, Router, topics};
use kibitz_dice::Seed;
use kibitz_sim::World;
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::webcam::Mood;
use kibitz_table::{Eye, Faults, Table, Viewer};
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use crate::support::{PATIENCE, Scratch, fixture, stdout};

/// A chequered board with discs, which is smaller than the built-in one and lies elsewhere.
const SHOP: &str = "based_on = 'so101-webcam'
board = { pitch = 0.041, centre = [0.195, 0.006] }
squares = { radius = 0.0172, depth = 0.0, floor = 0.006 }
pieces = { width = 0.024, height = 0.012 }
[simulation]
board_shift = 0.0
board_turn = 0.03
design = { pattern = 'checks', board = [[0.9, 0.85, 0.7], [0.35, 0.2, 0.1]], pieces = [[0.8, 0.1, 0.1], [0.1, 0.3, 0.8]] }
";

#[test]
fn a_board_from_a_shop_is_taught_from_pictures_and_then_recorded_and_played_on() {
    let scratch = Scratch::new();
    let shop = Table::parse(SHOP, |_| Err(std::io::ErrorKind::NotFound.into())).unwrap();
    let mut world = World::new(shop, Faults::default(), Seed(0).for_part("table").0).unwrap();
    let pictures = [
        ("empty.png", ".../.../..."),
        ("x.jpg", "x.x/.../x.x"),
        ("o.jpg", "o.o/.../o.o"),
        ("a game.jpg", "xo./.xo/o.x"),
    ];
    for (name, board) in
        pictures.into_iter().chain([("start.jpg", "xxx/.../ooo"), ("mixed.jpg", "o.o/.../o.x")])
    {
        world.arrange(&board.parse().unwrap());
        world.empty_caches();
        world.photograph(Eye::Main).unwrap().save(scratch.path(name)).unwrap();
    }
    let flags = ["setup", "--size=3x3", "--thickness=6", "--piece-height=12"];
    let said = scratch.succeeds(&[&flags[..], &pictures.map(|(name, _)| name)].concat());
    assert!(
        said.contains("xo./.xo/o.x  a game.jpg") && said.contains("reaches every square"),
        "{said}"
    );
    assert_eq!(image::open(scratch.path("my-table/found.png")).unwrap().height(), 4 * 480);
    let taught = scratch.read("my-table/appearance.json");
    for (pictures, cause) in [
        (&["empty.png"][..], "three pictures"),
        (&["empty.png", "x.jpg"], "three pictures"),
        (&["empty.png", "x.jpg", "a game.jpg"], "refused.png shows what kibitz saw"),
        (&["empty.png", "x.jpg", "mixed.jpg"], "would misread its own pictures: mixed.jpg"),
    ] {
        let said = scratch.fails(&[&flags[..], pictures].concat(), "");
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(image::open(scratch.path("my-table/refused.png")).unwrap().height(), 3 * 480);
    assert_eq!(scratch.read("my-table/appearance.json"), taught);
    let from_start = [&flags[..], &["empty.png", "start.jpg", "-o", "from-start"]].concat();
    assert!(scratch.succeeds(&from_start).contains("xxx/.../ooo  start.jpg"));
    let edited = scratch.read("from-start/table.toml") + "# Measured with a ruler.\n";
    scratch.write("from-start/table.toml", &edited);
    scratch.succeeds(&from_start);
    assert_eq!(scratch.read("from-start/earlier-1/table.toml"), edited);

    // Two games are played by hand on it, and filmed.
    let games = [
        ["x../.../...", "x../o../...", "xx./o../...", "xx./oo./...", "xxx/oo./..."],
        ["..x/.../...", "..x/.o./...", "..x/.o./x..", ".ox/.o./x..", ".ox/.o./xx."],
    ];
    fs::create_dir(scratch.path("film")).unwrap();
    for (number, board) in
        games.iter().flat_map(|game| [&[".../.../..."][..], game].concat()).enumerate()
    {
        world.arrange(&board.parse().unwrap());
        world.empty_caches();
        let name = format!("film/{number}.jpg");
        world.photograph(Eye::Main).unwrap().save(scratch.path(&name)).unwrap();
    }
    let flags = ["transcribe", "film", "--table=my-table/table.toml", "-o", "games.jsonl"];
    scratch.succeeds(&[&flags[..], &["--rules=tictactoe"]].concat());
    let log = kibitz_records::log::read(&scratch.read("games.jsonl")).unwrap();
    let boards =
        log.iter().map(|game| Vec::from_iter(game.boards[1..].iter().map(ToString::to_string)));
    assert_eq!(Vec::from_iter(boards), games);
    assert_eq!((log[0].outcome.unwrap().to_string(), log[1].outcome), ("x_wins".into(), None));
    assert!(scratch.fails(&[&flags[..], &["--rules=octapawn"]].concat(), "").contains("4×4"));

    // The simulator needs to be told what a real table would simply be.
    let simulation = &SHOP[SHOP.find("[simulation]").unwrap()..];
    scratch.write("my-table/table.toml", scratch.read("my-table/table.toml") + simulation);
    let said = scratch.succeeds(&["demo", "tictactoe", "--games=1", "--table=my-table/table.toml"]);
    assert!(said.contains("Misread: 0.") && said.contains("Helped by a person: 0."), "{said}");
}

#[test]
fn calibrate_reports_and_saves_and_a_refusal_leaves_the_earlier_files() {
    let scratch = Scratch::new();
    let said = scratch.succeeds(&["calibrate", "--faults=realistic", "--table=so101-webcam"]);
    assert!(said.contains("residual px") && said.contains("shoulder_lift"), "{said}");
    let earlier = scratch.read("calibration/camera.yaml");
    assert!(earlier.contains("distortion_model: plumb_bob"));

    scratch.write("loose.toml", "based_on = 'so101-webcam'\nfaults.flex = 0.04");
    let refused = scratch.run(&["calibrate", "--faults=realistic", "--table=loose.toml"], "");
    assert!(
        !refused.status.success()
            && String::from_utf8_lossy(&refused.stderr).contains("the fit is bad")
    );
    assert_eq!(scratch.read("calibration/camera.yaml"), earlier);
    assert!(
        scratch.fails(&["demo", "--calibration=calibration"], "").contains("second_camera.yaml")
    );

    scratch.write("typed.toml", "based_on = 'so101-webcam'\nboard.cols = '3'");
    let said = scratch.fails(&["calibrate", "--sheets", "--table=typed.toml"], "");
    assert!(said.contains("line 2: board.cols must be a whole number, without quotes"), "{said}");
    scratch.succeeds(&["calibrate", "--sheets"]);
    assert_eq!(scratch.read("calibration/mat.svg").matches("fill=\"black\"").count(), 8);
}

fn copy_unmarked_calibration(scratch: &Scratch) {
    stdout(scratch.shell("cp -r \"$0\" .").arg(fixture("stored/calibration")).output().unwrap());
}

#[test]
fn a_real_robot_refuses_a_simulated_calibration_and_asks_once_about_an_unmarked_one() {
    let (scratch, bench) =
        (Scratch::new(), Bench::new([0.0, -0.9, 0.3, 0.6, 0.0, 0.0], [640, 480]));
    let robot = format!("--robot={}", bench.robot_file("").display());
    let doctor = |folder: &str, answer| {
        let output = scratch.run(&["doctor", &robot, "--calibration", folder], answer);
        [output.stdout, output.stderr].map(|said| String::from_utf8(said).unwrap()).concat()
    };
    let simulate = ["calibrate", "--table=so101-webcam"];
    scratch.succeeds(&[&simulate[..], &["-o", "simulated"]].concat());
    for folder in ["simulated", &fixture("stored/simulated-calibration")] {
        assert!(doctor(folder, "yes\n").contains("is of a simulated robot"));
    }
    let refusal = scratch.fails(&["demo", &robot, "--calibration=simulated"], "");
    assert!(refusal.contains("is of a simulated robot"), "{refusal}");

    copy_unmarked_calibration(&scratch);
    let unmarked = scratch.read("calibration/calibration.toml");
    assert!(doctor("calibration", "").contains("FAIL  the calibration"));
    assert!(doctor("calibration", "yes\n").contains("ok    the calibration"));
    let again = doctor("calibration", "");
    assert!(again.contains("ok    the calibration") && !again.contains("yes or no"), "{again}");
    assert!(scratch.fails(&simulate, "").contains("a real robot's calibration"));
    assert_eq!(scratch.read("calibration/calibration.toml"), format!("of = \"robot\"\n{unmarked}"));
}

#[test]
fn doctor_says_what_is_well_and_how_to_mend_the_rest() {
    let (scratch, bench) =
        (Scratch::new(), Bench::new([0.0, -0.9, 0.3, 0.6, 0.0, 0.0], [640, 480]));
    let robot = format!("--robot={}", bench.robot_file("").display());
    let doctor = |more: &[&str]| {
        let output = scratch.run(&[&["doctor", &robot], more].concat(), "yes\n");
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stdout).unwrap()
    };
    let said = doctor(&[]);
    for line in [
        "ok    servo 3 (elbow_flex)",
        "ok    the reach",
        "FAIL  the view: fewer than four",
        "FAIL  the calibration",
        "kibitz calibrate",
    ] {
        assert!(said.contains(line), "{said}");
    }
    assert_eq!(said.matches("FAIL").count(), 2, "{said}");
    assert!(scratch.fails(&["demo", &robot], "").contains("needs --calibration"));
    bench.robot_file("[guard_camera]\ndevice = '/nowhere'");
    let said = doctor(&[]);
    assert!(said.contains("/nowhere") && said.matches("FAIL").count() == 3, "{said}");
    bench.robot_file("");

    bench.webcam.set(Mood::Black);
    fs::remove_file(bench.calibration()).unwrap();
    scratch.write("far.toml", "based_on = 'so101-webcam'\nboard.centre = [0.35, 0.0]");
    copy_unmarked_calibration(&scratch);
    let said = doctor(&["--table=far.toml"]);
    for line in [
        "ok    the calibration",
        "FAIL  the reach: the arm cannot get at r",
        "my_arm.json",
        "black",
    ] {
        assert!(said.contains(line), "{said}");
    }
    assert_eq!(said.matches("To mend it").count(), 3, "{said}");
}

#[test]
fn calibrate_parks_a_real_arm_and_asks_for_no_card_if_it_sees_no_marks() {
    let (scratch, bench) =
        (Scratch::new(), Bench::new([0.2, -1.4, 0.25, 0.9, 0.0, 0.0], [640, 480]));
    let robot = format!("--robot={}", bench.robot_file("[first_moves]\nspeed = 1.0").display());
    let said = String::from_utf8(scratch.run(&["calibrate", &robot], "\n\n").stderr).unwrap();
    assert!(
        !said.contains("Tape the card") && said.contains("does not see four of the marks"),
        "{said}"
    );
    let output = scratch.run(&["doctor", &robot], "");
    let pan = String::from_utf8_lossy(&output.stdout)
        .lines()
        .find(|line| line.contains("shoulder_pan"))
        .unwrap()
        .to_owned();
    assert!(pan.contains("at 0.0") || pan.contains("at -0.0"), "{pan}");
}

/// The test stands in for the arm node. Nothing sends a simulator's clock or a guard's clearance.
#[tokio::test(flavor = "multi_thread")]
async fn an_unguarded_arm_that_asks_for_help_is_stopped_until_the_person_s_word() {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await.unwrap();
    let (arm, address) =
        (Bus::connect(&router.address("arm")).await.unwrap(), router.address("operator"));
    let Credential::Password(password) = address.credential else { panic!() };
    let mut stops = Inbox::default();
    stops.serve(&arm, topics::stop(), |call| call).unwrap();
    let mut next_stop = async |patience| {
        let mut asked = None;
        timeout(patience, stops.next()).await.ok()?.answer(|request| {
            asked = Some(request.data);
            SetBoolResponse { success: true, ..Default::default() }
        });
        asked
    };
    let (scratch, pleas) = (Scratch::new(), arm.publisher(topics::help(Viewer::Arm)).unwrap());
    let mut command = scratch.command(&["node", "operator", "--rules=hexapawn", "--out=."]);
    command.args(["--router", &address.endpoint]).env("KIBITZ_PASSWORD", password);
    let mut operator = tokio::process::Command::from(command).kill_on_drop(true).spawn().unwrap();
    let plead = async {
        loop {
            pleas.send(&Help { words: "Move the x.".into(), ..Help::default() }).unwrap();
            if let Some(is_on) = next_stop(Duration::from_secs(1)).await {
                return is_on;
            }
        }
    };
    assert!(timeout(PATIENCE, plead).await.unwrap());
    while let Some(is_on) = next_stop(Duration::from_secs(2)).await {
        assert!(is_on);
    }
    operator.stdin.as_mut().unwrap().write_all(b"\n").await.unwrap();
    assert_eq!(next_stop(PATIENCE).await, Some(false));
    operator.start_kill().unwrap();
    let said = String::from_utf8(operator.wait_with_output().await.unwrap().stderr).unwrap();
    assert!(said.contains("Move the x. Then stand clear, and press Enter."), "{said}");
}
