//! The brain's side of the Gomocup protocol.

use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};

use kibitz_board::{Board, Player, Position, Size, Square};
use kibitz_play::Budget;

use crate::{Model, Rule, Searcher, heaviest};

/// The brain's stones are x, whoever began.
const OWN: Player = Player::X;
/// For a move, until the manager says otherwise.
const USUAL_TIME: Duration = Duration::from_secs(5);
/// What is left of a match's time is spread over so many moves.
const MOVES_TO_COME: u32 = 15;
/// Kept back from each move's time for the answer to arrive, beside a twentieth of it.
const SLACK: Duration = Duration::from_millis(10);
/// What the process needs beside the table of positions.
const OTHER_BYTES: usize = 32 << 20;
const LEAST_BYTES: usize = 1 << 16;
/// The longest line: room for a folder's name.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// The most lines between `BOARD` and `DONE`. The largest board has 400 points.
const MAX_STONES: usize = 1000;

/// How a brain chooses.
#[derive(Debug, Clone, PartialEq)]
pub enum Method {
    /// The [greatest weighting value](heaviest).
    Weights,
    /// The [search](Searcher), with this model.
    Search(Model),
}

/// Answers the manager's commands from `input`, until `END` or its end.
pub fn gomocup(method: Method, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain {
        method,
        board: None,
        searcher: None,
        rule: 0,
        turn: USUAL_TIME,
        is_match_timed: true,
        left: Duration::MAX,
        bytes: Searcher::USUAL_BYTES,
    };
    let mut lines = std::iter::from_fn(|| next_line(&mut input).transpose());
    while let Some(line) = lines.next().transpose()? {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let answer = match command {
            "" => continue,
            "END" => break,
            "INFO" => {
                brain.note(rest);
                continue;
            }
            "BOARD" => {
                let stones =
                    lines.by_ref().take_while(|line| !matches!(line.as_deref(), Ok("DONE")));
                let stones = stones.take(MAX_STONES + 1).collect::<io::Result<Vec<_>>>()?;
                if stones.len() > MAX_STONES {
                    return Err(io::Error::other(format!(
                        "BOARD has too many lines: the limit is {MAX_STONES}"
                    )));
                }
                brain.lay_out(&stones).and_then(|()| brain.play())
            }
            _ => brain.obey(command, rest),
        };
        writeln!(output, "{}", answer.unwrap_or_else(|cause| format!("ERROR {cause}")))?;
        output.flush()?;
    }
    Ok(())
}

fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    if length as u64 > MAX_LINE_BYTES {
        return Err(io::Error::other(format!(
            "a line is too long: the limit is {} KiB",
            MAX_LINE_BYTES >> 10
        )));
    }
    Ok((length > 0).then(|| tidy(&line)))
}

/// In capitals, and with single spaces.
fn tidy(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line).to_ascii_uppercase();
    Vec::from_iter(kibitz_files::without_bom(&line).split_whitespace()).join(" ")
}

type Answer = Result<String, String>;

struct Brain {
    method: Method,
    board: Option<Board>,
    /// Made for the first move after the size, the rule or the memory has changed.
    searcher: Option<Searcher>,
    rule: u64,
    turn: Duration,
    is_match_timed: bool,
    left: Duration,
    bytes: usize,
}

impl Brain {
    fn obey(&mut self, command: &str, rest: &str) -> Answer {
        match command {
            "START" => numbers(rest).and_then(|[side]| self.start(side, side)),
            "RECTSTART" => numbers(rest).and_then(|[width, height]| self.start(width, height)),
            "RESTART" => self.lay_out(&[]).map(|()| "OK".into()),
            "BEGIN" => self.play(),
            "TURN" => self.put(numbers(rest)?, OWN.opponent()).and_then(|_| self.play()),
            "PLAY" => self.put(numbers(rest)?, OWN),
            "TAKEBACK" => {
                let (board, square) = self.find(numbers(rest)?)?;
                board.at(square).ok_or_else(|| format!("there is no stone on {rest}"))?;
                self.board = Some(board.with(square, None));
                Ok("OK".into())
            }
            "ABOUT" => Ok(format!("name=\"kibitz\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            _ => Ok(format!("UNKNOWN command {command}")),
        }
    }

    /// The protocol allows no answer, so what makes no sense is passed over.
    fn note(&mut self, info: &str) {
        let Some((key, Ok(value))) = info.split_once(' ').map(|(k, v)| (k, v.parse::<i64>()))
        else {
            return;
        };
        let (value, before) = (value.max(0).unsigned_abs(), (self.rule, self.bytes));
        match key {
            "TIMEOUT_TURN" => self.turn = Duration::from_millis(value),
            "TIMEOUT_MATCH" => {
                self.is_match_timed = value > 0;
                self.left = Duration::from_millis(value);
            }
            "TIME_LEFT" => self.left = Duration::from_millis(value),
            "RULE" => self.rule = value,
            "MAX_MEMORY" => {
                let limit = usize::try_from(value).ok().filter(|&limit| limit > 0);
                let spare = limit.unwrap_or(usize::MAX).saturating_sub(OTHER_BYTES);
                self.bytes = spare.clamp(LEAST_BYTES, Searcher::USUAL_BYTES);
            }
            _ => {}
        }
        if before != (self.rule, self.bytes) {
            self.searcher = None;
        }
    }

    fn start(&mut self, width: usize, height: usize) -> Answer {
        let size = Size::new(height, width).filter(|_| width.min(height) >= 5);
        let size = size.ok_or(format!("a side must have from 5 to {} points", Size::MAX_SIDE))?;
        (self.board, self.searcher) = (Some(Board::empty(size)), None);
        Ok("OK".into())
    }

    fn board(&self) -> Result<Board, String> {
        self.board.ok_or_else(|| "START must come first".into())
    }

    fn find(&self, [x, y]: [usize; 2]) -> Result<(Board, Square), String> {
        let board = self.board()?;
        let is_there = |square: &Square| [square.col, square.row].map(usize::from) == [x, y];
        let square = board.size().squares().find(is_there);
        Ok((board, square.ok_or_else(|| format!("{x},{y} is off the board"))?))
    }

    fn put(&mut self, [x, y]: [usize; 2], player: Player) -> Answer {
        let (board, square) = self.find([x, y])?;
        if board.at(square).is_some() {
            return Err(format!("{x},{y} is taken"));
        }
        self.board = Some(board.with(square, Some(player)));
        Ok(format!("{x},{y}"))
    }

    /// A fault in any line leaves the board as it was.
    fn lay_out(&mut self, stones: &[String]) -> Result<(), String> {
        let before = self.board()?;
        self.board = Some(Board::empty(before.size()));
        let laid =
            stones.iter().filter(|line| !line.is_empty()).try_for_each(|line| {
                match numbers(line)? {
                    [x, y, 1] => self.put([x, y], OWN).map(drop),
                    [x, y, 2] => self.put([x, y], OWN.opponent()).map(drop),
                    _ => Err(format!("{line}: a stone's owner must be 1 or 2")),
                }
            });
        laid.inspect_err(|_| self.board = Some(before))
    }

    fn play(&mut self) -> Answer {
        let asked = Instant::now();
        let position = Position { board: self.board()?, to_move: OWN };
        let rule = match self.rule {
            0 => Rule::FiveOrMore,
            1 => Rule::ExactlyFive,
            other => return Err(format!("rule {other} is not supported, only 0 and 1")),
        };
        let share = if self.is_match_timed { self.left / MOVES_TO_COME } else { Duration::MAX };
        let time = self.turn.min(share);
        let square = match &self.method {
            Method::Weights => heaviest(&position, rule),
            Method::Search(model) => {
                let new = || Searcher::new(model, rule, self.bytes);
                let searcher = self.searcher.get_or_insert_with(new);
                let time = time.saturating_sub(time / 20 + SLACK + asked.elapsed());
                searcher.choose(&position, Budget::time(time)).map(|choice| choice.square)
            }
        };
        self.left = self.left.saturating_sub(asked.elapsed());
        let square = square.ok_or("the board is full")?;
        self.put([square.col, square.row].map(usize::from), OWN)
    }
}

fn numbers<const N: usize>(text: &str) -> Result<[usize; N], String> {
    let numbers: Result<Vec<usize>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let expected = || format!("expected {}, not {text:?}", ["a size", "x,y", "x,y,owner"][N - 1]);
    numbers.ok().and_then(|numbers| numbers.try_into().ok()).ok_or_else(expected)
}
