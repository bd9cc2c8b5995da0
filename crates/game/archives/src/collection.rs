//! Files and folders of records and logs, gathered into one log.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::Size;
use kibitz_files::has_extension;
use kibitz_records::log::{Log, MAX_BOARDS, Watched};
use kibitz_records::{Answer, log_file};
use kibitz_rules::Setting;
use walkdir::WalkDir;

use crate::Format;
use crate::replay::{Entry, Rulebook};

/// The longest file of records, in MiB: room for more games than can be learned from.
const MAX_MIB: u64 = 64;
/// A file with so many games that cannot be read, and none that can, is not read further.
const MOST_FAULTS: usize = 1000;

/// Games as they are gathered.
#[derive(Default)]
pub struct Collection {
    rulebook: Rulebook,
    /// Each with its file's name, and its built-in game if a record has said which that is.
    games: Vec<(String, Option<String>, Watched)>,
    answers: Vec<Answer>,
    boards: usize,
    remarks: Vec<String>,
}

/// Games of one kind.
#[derive(Debug, Clone)]
pub struct Collected {
    /// The games, and the answers about them.
    pub log: Log,
    /// That of their built-in game, for its names, if they came from records.
    pub setting: Option<Setting>,
    /// A sentence for each game that is left out or cut short.
    pub remarks: Vec<String>,
}

impl Collection {
    /// Adds a file, or the records and the `.jsonl` logs in a folder and those below it.
    pub fn add_path(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        if !path.is_dir() {
            return match Format::of(path) {
                Some(_) => self.add(&name, &bytes(path).with_context(|| name.clone())?),
                None => self.add(&name, log_file::text(path)?.as_bytes()),
            };
        }
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(path).follow_links(true).sort_by(|one, other| {
            alphanumeric_sort::compare_os_str(one.file_name(), other.file_name())
        });
        let mut count = 0;
        for entry in
            walk.into_iter().filter_entry(|own| own.depth() == 0 || !is_hidden(own.file_name()))
        {
            let file = entry.with_context(|| name.clone())?.into_path();
            if file.is_file() && (Format::of(&file).is_some() || has_extension(&file, &["jsonl"])) {
                self.add_path(&file)?;
                count += 1;
            }
        }
        ensure!(
            count > 0,
            "{name}: the folder has no .pgn, .pdn, .sgf or .jsonl file, and is no bag"
        );
        Ok(())
    }

    /// Adds what a file with this `name` holds. A broken game is only remarked on, but a broken log fails.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let Some(format) = Format::of(name.as_ref()) else {
            let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
            let text = text.with_context(|| {
                format!(
                    "{name}: it is no game log, and its name does not end in .pgn, .pdn or .sgf"
                )
            })?;
            return self.add_log(name, Log::read_any(text).with_context(|| name.to_owned())?);
        };
        let (mut rulebook, mut number, before) =
            (std::mem::take(&mut self.rulebook), 0, self.games.len());
        format.read(&mut rulebook, bytes, &mut |(line, entry)| {
            number += 1;
            let place = format!("{name}: line {line}: game {number}");
            match entry {
                Ok(Entry { game, fault: Some(cause), .. }) if game.record.boards.len() < 2 => {
                    self.remarks.push(format!("{place} is left out: {cause}"));
                }
                Ok(Entry { rules, game, fault }) => {
                    let turns = game.record.boards.len() - 1;
                    self.remarks.extend(
                        fault.map(|cause| format!("{place} is read up to turn {turns}: {cause}")),
                    );
                    self.add_game(name, rules, game)?;
                }
                Err(cause) => self.remarks.push(format!("{place} is left out: {cause}")),
            }
            ensure!(
                number < MOST_FAULTS || self.games.len() > before,
                "{}",
                self.remarks[self.remarks.len() - number]
            );
            Ok(())
        })?;
        self.remarks.extend((number == 0).then(|| format!("{name}: there is no game in it")));
        self.rulebook = rulebook;
        Ok(())
    }

    /// Adds games and answers that have been read already.
    pub fn add_log(&mut self, name: &str, Log { games, answers }: Log) -> Result<()> {
        self.remarks.extend(
            (games.is_empty() && answers.is_empty())
                .then(|| format!("{name}: there is no game in the log")),
        );
        self.answers.extend(answers);
        games.into_iter().try_for_each(|game| self.add_game(name, None, game))
    }

    fn add_game(&mut self, name: &str, rules: Option<String>, game: Watched) -> Result<()> {
        self.boards += game.record.boards.len();
        ensure!(self.boards <= MAX_BOARDS, "{name}: too many boards: the limit is {MAX_BOARDS}");
        self.games.push((name.into(), rules, game));
        Ok(())
    }

    /// The games of the kind that most are of. A log's go with any on a board of their size.
    pub fn finish(mut self) -> Result<Collected> {
        let size = |game: &Watched| game.record.boards.first().map(|board| board.size());
        let mut kinds = Vec::<((Option<Size>, Option<String>), usize)>::new();
        for (_, rules, game) in self.games.iter().filter(|own| own.2.record.boards.len() > 1) {
            let kind = (size(game), rules.clone());
            match kinds.iter_mut().find(|own| own.0 == kind) {
                Some((_, count)) => *count += 1,
                None => kinds.push((kind, 1)),
            }
        }
        let first = self.games.first().map(|(_, rules, game)| (size(game), rules.clone()));
        let Some((usual, rules)) =
            kinds.into_iter().rev().max_by_key(|own| own.1).map(|own| own.0).or(first)
        else {
            match &self.remarks[..] {
                [] => bail!("there are answers, and no game"),
                [only] => bail!("{only}"),
                [first, rest @ ..] => bail!("{first}; nor can {} more be read", rest.len()),
            }
        };
        let others = Vec::from_iter(self.games.extract_if(.., |(_, own, game)| {
            size(game) != usual || own.is_some() && rules.is_some() && *own != rules
        }));
        let describe = |rules: &Option<String>, size: Option<Size>| match (rules, size) {
            (None, Some(size)) => format!("a game on {size}"),
            _ => rules.clone().unwrap_or_default(),
        };
        for same in
            others.chunk_by(|one, other| (&one.1, size(&one.2)) == (&other.1, size(&other.2)))
        {
            let (name, own, game) = &same[0];
            let what = if same.len() == 1 {
                "a game".into()
            } else {
                format!("{} games from here on", same.len())
            };
            let (theirs, most) = (describe(own, size(game)), describe(&rules, usual));
            self.remarks
                .push(format!("{name}: left out, as {theirs} while most are {most}: {what}"));
        }
        let replay = rules.and_then(|name| self.rulebook.replay(&name).ok());
        let log =
            Log { games: self.games.into_iter().map(|own| own.2).collect(), answers: self.answers };
        Ok(Collected {
            log,
            setting: replay.map(|own| own.game.setting().clone()),
            remarks: self.remarks,
        })
    }
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), MAX_MIB << 20);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "too long: the limit is {MAX_MIB} MiB");
    Ok(bytes)
}
