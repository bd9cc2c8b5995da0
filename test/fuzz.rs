//! Each parser that kibitz has, on sound files with random damage. None may panic, and what one
//! accepts must be fit for the next step. `KIBITZ_FUZZ_SECONDS` gives each so long, with new seeds.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};

use kibitz_archives::{Collection, Format};
use kibitz_board::{Board, Game};
use kibitz_bus::{bag, topics};
use kibitz_gomoku::{Method, gomocup};
use kibitz_heaps::{Formula, examples};
use kibitz_interpret::Language;
use kibitz_languages::{clauses, english, gdl, prolog, scheme};
use kibitz_records::log;
use kibitz_rules::BoardGame;
use kibitz_rules::Rules;
use kibitz_table::{Calibration, Table};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Scratch, fixture};

const ODDITIES: [&str; 30] = [
    "0",
    "-1",
    "1",
    "2",
    "19",
    "21",
    "255",
    "256",
    "65536",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "99999999999999999999",
    "1e308",
    "1e-300",
    "nan",
    "inf",
    "",
    "\"",
    "'",
    "(",
    ")",
    "[]",
    "_",
    "\r",
    "\n",
    "\0",
    "é",
    "İ",
    "\u{feff}",
];

/// Numbers and words are whole pieces, so that most damage gets past the lexer.
fn pieces(text: &[u8]) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || *byte > 127;
    let is_number = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    text.chunk_by(|a, b| is_word(a) && is_word(b) || is_number(a) && is_number(b)).collect()
}

fn damaged(samples: &[Vec<&[u8]>], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut text = samples.choose(rng).unwrap().clone();
    for _ in 0..*[1, 1, 2, 4].choose(rng).unwrap() {
        let (at, donor) = (rng.random_range(0..=text.len()), samples.choose(rng).unwrap());
        let like = |old: &[u8], new: &[u8]| {
            [u8::is_ascii_digit, u8::is_ascii_uppercase, u8::is_ascii_lowercase]
                .map(|is| old.first().is_some_and(is) == new.first().is_some_and(is))
                == [true; 3]
        };
        let (from, length) = (rng.random_range(0..donor.len()), rng.random_range(0..20));
        let number = (at..text.len()).find(|&index| like(text[index], b"0"));
        let oddity = ODDITIES.choose(rng).unwrap().as_bytes();
        match (rng.random_range(0..6), text.get(at), number) {
            (0, ..) => drop(text.drain(at..text.len().min(at + length))),
            (1, ..) => drop(text.splice(at..at, donor[from..].iter().take(length).copied())),
            (2, Some(_), _) => text[at] = oddity,
            (3, _, Some(number)) => text[number] = oddity,
            (_, Some(old), _) => {
                text[at] = donor[from..].iter().find(|new| like(old, new)).unwrap_or(old)
            }
            _ => {}
        }
    }
    text.concat()
}

/// The input of a failure is left in `target/tmp`.
fn fuzz_bytes(name: &str, samples: &[impl AsRef<[u8]>], rounds: u64, parse: impl Fn(&[u8])) {
    let seconds = std::env::var("KIBITZ_FUZZ_SECONDS").ok().map(|text| text.parse().unwrap());
    let (start, first) = (Instant::now(), seconds.map_or(0, |_| rand::random::<u32>().into()));
    let samples = Vec::from_iter(samples.iter().map(|sample| pieces(sample.as_ref())));
    let goes_on = |round: &u64| {
        seconds.map_or(*round < rounds, |all| start.elapsed() < Duration::from_secs(all))
    };
    let tried = (0..).take_while(goes_on).inspect(|round| {
        let input = damaged(&samples, &mut ChaCha8Rng::seed_from_u64(first + round));
        if catch_unwind(AssertUnwindSafe(|| parse(&input))).is_err() {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}"));
            fs::write(&path, input).unwrap();
            panic!("the input is in {}", path.display());
        }
    });
    println!("{name}: {} inputs", tried.count());
}

fn fuzz(name: &str, samples: &[impl AsRef<[u8]>], rounds: u64, parse: impl Fn(&str)) {
    fuzz_bytes(name, samples, rounds, |bytes| parse(&String::from_utf8_lossy(bytes)));
}

fn stored(name: &str) -> String {
    fs::read_to_string(fixture(&format!("stored/{name}"))).unwrap()
}

fn printed(language: Language) -> Vec<String> {
    kibitz_games::ALL.iter().map(|game| language.print(&game.rules()).unwrap()).collect()
}

/// Rules that compile can be played, and mean the same once they are printed and read again.
fn play(rules: Option<Rules>) {
    let Some((game, rules)) = rules.and_then(|rules| Some((BoardGame::new(&rules).ok()?, rules)))
    else {
        return;
    };
    let start = |game: &BoardGame| {
        (game.initial(), game.outcome(&game.initial()), game.moves(&game.initial()))
    };
    drop(gdl::print(&rules));
    let again = [
        Ok(Rules::read(&rules.to_string(), None).unwrap()),
        prolog::print(&rules).map(|text| prolog::read(&text).unwrap().rules),
        scheme::print(&rules).map(|text| scheme::read(&text).unwrap().rules),
        english::print(&rules).map(|text| english::read(&text).unwrap()),
    ];
    for again in again.into_iter().flatten() {
        assert_eq!(start(&BoardGame::new(&again).unwrap()), start(&game));
    }
}

#[test]
fn clauses() {
    let names = [
        "hexapawn",
        "othello",
        "jumpers",
        "three-mens-morris",
        "enclosing",
        "helpers",
        "high-level",
    ];
    let samples = names.map(crate::support::built_in);
    fuzz("clauses", &samples, 300, |text| play(clauses::read(text).ok().map(|file| file.rules)));
    let [scheme, gdl] = ["scm", "kif"]
        .map(|ending| ["rules", "enclosing"].map(|name| stored(&format!("{name}.{ending}"))));
    fuzz("clauses-in-scheme", &scheme, 100, |text| play(clauses::from_scheme(text)));
    fuzz("clauses-in-gdl", &gdl, 100, |text| play(clauses::from_gdl(text)));
    fuzz("helpers-in-english", &[stored("helpers.txt")], 50, |text| {
        play(clauses::read_english(text).ok().map(|reading| reading.rules))
    });
}

#[test]
fn english() {
    fuzz("english", &printed(Language::English), 300, |text| play(english::read(text).ok()));
}

#[test]
fn scheme_and_gdl() {
    fuzz("scheme", &printed(Language::Scheme), 300, |text| {
        play(scheme::read(text).ok().map(|file| file.rules))
    });
    fuzz("gdl", &printed(Language::Gdl), 300, |text| play(gdl::read(text)));
    fuzz("other-gdl", &[stored("rules.kif")], 5, |text| drop(Language::Gdl.interpret(text)));
}

#[test]
fn logs_and_boards() {
    fuzz("log", &["games.jsonl", "watched.jsonl", "answers.jsonl"].map(stored), 500, |text| {
        drop(log::Log::read(text).map(|log| kibitz_learn::Learner::default().learn(&log)))
    });
    fuzz("board", &["xxx/.../ooo", "x/o"], 2000, |text| {
        text.parse::<Board>()
            .into_iter()
            .for_each(|board| assert_eq!(board.to_string(), text.to_lowercase()));
    });
}

/// What is read can be written, and is then read as the same boards.
#[test]
fn peoples_records() {
    let pgn = [
        "[Event \"a\"]\n[Result \"1-0\"]\n1. e4 {good} e5 $1 (1... c5) 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O Nxe4 1-0",
        "[FEN \"7k/5P2/6K1/8/8/8/p7/8 b - - 0 60\"]\n60... a1=N 61. f7-f8R# *\n[Result \"10-54\"] 1. F5 F6 2. D3",
    ];
    let pdn = [
        "[GameType \"21\"]\n[FEN \"B:W14,K15,22,23:B10,1-2.\"]\n1. 10x17x26 15-11 *\n1. 32-28 19-23 2. 28x19 1-1",
    ];
    let sgf = [
        "(;CA[UTF-8]SZ[3]AB[cc]RE[W+R];W[aa]C[a\\]](;B[ba];B[ab];W[])(;B[bb]))\n(;GM[2];B[fe])(;GM[0]SZ[2];B[aa];AE[aa])",
    ];
    let read = |name: &str, bytes: &[u8]| {
        let mut collection = Collection::default();
        collection.add(name, bytes).and_then(|()| collection.finish()).map(|own| own.log.games)
    };
    for (name, samples) in [("a.pgn", &pgn[..]), ("a.pdn", &pdn), ("a.sgf", &sgf)] {
        assert!(samples.iter().all(|sample| read(name, sample.as_bytes()).is_ok()));
        fuzz_bytes(name, samples, 300, |bytes| {
            let Ok(games) = read(name, bytes) else { return };
            let text = Format::of(name.as_ref()).unwrap().write(&games).unwrap();
            let back = read(name, text.as_bytes()).unwrap();
            assert!(
                back.iter()
                    .map(|own| own.record.boards.last())
                    .eq(games.iter().map(|own| own.record.boards.last())),
                "{text}"
            );
        });
    }
}

#[test]
fn formulas_and_examples() {
    let formulas = [
        "xor((h mod 2) * j) = 0",
        "(v2 xor v3) + v1 / 2 = v4",
        "product_end_pairs(b - a - 1) = sum(i * h)",
    ];
    fuzz("formula", &formulas, 5000, |text| {
        if let Ok(formula) = text.parse::<Formula>() {
            let program = kibitz_heaps::prolog::print(&formula, 4);
            assert_eq!(
                kibitz_heaps::prolog::read(&program).unwrap().to_string(),
                formula.to_string()
            );
        }
    });
    fuzz("strategy", &[stored("strategy.pl")], 500, |text| drop(kibitz_heaps::prolog::read(text)));
    fuzz(
        "examples",
        &[stored("examples.csv"), "Nim;;\r\n;a;b;\"who\"\r\n;1;2,0;p\r\n".into()],
        5000,
        |text| {
            if let Ok(sheet) = examples::read(text) {
                assert_eq!(
                    examples::read(&examples::print(&sheet.examples)).unwrap().examples,
                    sheet.examples
                );
            }
        },
    );
}

#[test]
fn records() {
    let go = kibitz_games::Go::new(kibitz_board::Size::new(9, 9).unwrap()).unwrap();
    let sound = "(;FF[4]GM[1]SZ[9]PB[a \\] b]KM[6.5]AB[cc][gg]PL[W];W[ab];B[aa];W[ba]C[Doubtful];B[]\
                 (;W[tt];AB[ee:ff]AE[cc])(;W[dd]))(;GM[4]SZ[9:9];B[ii])";
    assert_eq!(kibitz_records::sgf::read(sound, &go).unwrap().len(), 2);
    fuzz("sgf", &[sound], 5000, |text| drop(kibitz_records::sgf::read(text, &go)));
}

#[test]
fn gomocup_and_times() {
    let talk = "START 15\nINFO rule 1\nINFO timeout_turn 5\nINFO time_left 100\nINFO max_memory 0\nTURN 7,7\nTAKEBACK 7,7\nPLAY 1,2\n\
                BOARD\n1,1,1\n2,2,2\nDONE\nRECTSTART 5,20\nBEGIN\nRESTART\nABOUT\nEND\n";
    fuzz_bytes("gomocup", &[talk], 1000, |bytes| {
        drop(gomocup(Method::Weights, bytes, std::io::sink()))
    });
    fuzz("clock", &["0:01:30.5"], 2000, |text| {
        drop(text.parse::<kibitz_footage::Clock>().map(|clock| clock.to_string()))
    });
}

#[test]
fn uci() {
    // With no `go`, which damage could make last for ever.
    let talk = "uci\nsetoption name Threads value 1\nposition startpos moves e2e4 e7e5 g1f3\n\
                position fen r3k2r/P7/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1 moves e5d6 e8g8 a7a8q\n";
    let chess = kibitz_games::open("chess".as_ref()).unwrap();
    fuzz_bytes("uci", &[talk], 60, |bytes| {
        drop(kibitz_playing::uci(&chess, bytes, std::io::sink()))
    });
}

#[test]
fn tables_robots_and_calibrations() {
    let (scratch, so101) = (Scratch::new(), Table::built_in("so101").unwrap());
    let without_comments = |text: &str| {
        String::from_iter(text.lines().map(|line| format!("{}\n", line.split('#').next().unwrap())))
    };
    let set_up = |table: Result<Table, _>| {
        drop(table.map(|table| kibitz_nodes::arm::grasper(&table).map(drop)))
    };
    let [small, large] = ["so101", "gomoku"].map(|name| Table::built_in_text(name).unwrap());
    let tables = [small, large, &stored("fox-and-geese-table.toml")].map(without_comments);
    fuzz("table", &tables, 200, |text| {
        set_up(Table::parse(text, |_| Err(std::io::ErrorKind::NotFound.into())))
    });
    fuzz("urdf", &[&so101.arm.description], 200, |text| {
        set_up(Table::parse(&tables[0], |_| Ok(text.into())))
    });
    fuzz("robot", &[without_comments(&stored("robot.toml"))], 500, |text| {
        scratch.write("robot.toml", text);
        drop(kibitz_drivers::Robot::read(&scratch.path("robot.toml")));
    });
    for file in ["calibration.toml", "camera.yaml"] {
        let sound = |name: &str| stored(&format!("calibration/{name}"));
        fuzz(file, &[sound(file)], 300, |text| {
            let calibration = Calibration::read(&so101, |name| {
                Ok(if name == file { text.into() } else { sound(name) })
            });
            set_up(
                calibration
                    .map(|calibration| Table { calibration: Some(calibration), ..so101.clone() }),
            );
        });
    }
}

#[test]
fn bags() {
    let (scratch, sound) = (Scratch::new(), fs::read(fixture("stored/bag/bag.mcap")).unwrap());
    fuzz_bytes("bag", &[sound], 200, |bytes| {
        scratch.write("a.mcap", bytes);
        drop(bag::read(&scratch.path("a.mcap"), &topics::all(), |_| Ok(())));
        drop(kibitz_nodes::replay::games_in_bag(&scratch.path("a.mcap"), None));
    });
}
