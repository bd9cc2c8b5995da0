//! Learning from a run that is over: from its bag, or while `ros2 bag play` plays it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use kibitz_bus::bag::{self, Ending, Stored};
use kibitz_bus::msg::{Label, Shot, Turn, View};
use kibitz_bus::{Bus, Channel, Inbox, decode, topics};
use kibitz_records::log::Log;
use kibitz_table::{Eye, Table, Viewer};
use tracing::warn;

use crate::convert::game::Seen;
use crate::vision::{Input, Reader};
use crate::watched::Watcher;
use crate::{Journals, Student, output, wannabe};

/// When nothing has come for this long, the playing of a bag has ended or paused.
const QUIET: Duration = Duration::from_secs(3);

/// The training games and the answers in a bag, and whether the bag is whole. The boards are the wannabe's recorded
/// views; or, given the `table`, what vision now makes of the wannabe's pictures.
pub fn games_in_bag(path: &Path, table: Option<&Table>) -> Result<(Log, Ending)> {
    let boards = match table {
        Some(_) => vec![
            topics::shot().0,
            topics::picture().0,
            topics::camera_info(Eye::Main).0,
            topics::camera_info(Eye::Second).0,
        ],
        None => vec![topics::view(Viewer::Wannabe).0],
    };
    let labels = topics::PLAYERS.map(|player| topics::outcome(player).0);
    let needed: Vec<Channel> = [&labels[..], &[topics::turn().0], &boards].concat();
    let mut reader = table.map(|table| Reader::new(table, &Journals::default())).transpose()?;
    let (mut watcher, mut has_labelled) = (Watcher::default(), [false; 2]);
    let (mut malformed, mut unreadable) = (0, None);

    let mut hear = |Stored { topic, bytes, .. }: Stored| -> Result<()> {
        let input = match (topic, &reader) {
            (0 | 1, _) => {
                has_labelled[topic] = true;
                return decode(bytes).map(|label| watcher.label(&label)).map_err(Into::into);
            }
            (2, _) => return decode(bytes).map(|turn| watcher.turn(&turn)).map_err(Into::into),
            (_, None) => return decode(bytes).map(|view| watcher.view(&view)).map_err(Into::into),
            (3, _) => match decode::<Shot>(bytes)? {
                shot if shot.viewer == Turn::WANNABE => Input::Shot(Box::new(shot)),
                _ => return Ok(()),
            },
            (4, _) => Input::Picture(decode(bytes)?),
            _ => Input::Intrinsics(Eye::ALL[topic - 5], Box::new(decode(bytes)?)),
        };
        let output = reader.as_mut().map_or(Ok(None), |reader| reader.hear(input))?;
        if let Some(view) = output.and_then(|output| output.view) {
            unreadable = unreadable.take().or(Seen::in_view(&view).err());
            watcher.view(&view);
        }
        Ok(())
    };
    let ending = bag::read(path, &needed, |message| {
        malformed += usize::from(hear(message).is_err());
        Ok(())
    })?;
    if malformed > 0 {
        warn!("{}: {malformed} malformed messages are left out", path.display());
    }

    let names = Vec::from_iter(needed.iter().map(|topic| topic.name.as_str())).join(", ");
    // Without this, a bag that lacks one player's labels would teach a game that one side never wins.
    if let Some(game) = watcher.lost_label().filter(|_| has_labelled.contains(&false)) {
        bail!("game {game} has lost its label: learning needs {names}");
    }
    let log = watcher.log();
    if let Some(cause) = unreadable.filter(|_| log.games.is_empty()) {
        return Err(cause.context("vision cannot read the pictures; are they of another --table?"));
    }
    ensure!(!log.games.is_empty(), "there is no finished game in the bag: learning needs {names}");
    Ok((log, ending))
}

enum Event {
    Turn(Turn),
    Label(Label),
    View(View),
}

/// The wannabe as a mere listener. It writes its games and rules into `out` whenever the bus falls
/// quiet, and when `end` comes.
pub async fn listen(bus: &Bus, out: &Path, end: impl Future<Output = ()>) -> Result<()> {
    let mut inbox = Inbox::default();
    inbox.listen(bus, topics::turn(), Event::Turn)?;
    inbox.listen(bus, topics::view(Viewer::Wannabe), Event::View)?;
    for player in topics::PLAYERS {
        inbox.listen(bus, topics::outcome(player), Event::Label)?;
    }
    let _there = bus.announce()?;

    let (mut watcher, mut written, mut end) =
        (Watcher::default(), Log::default(), std::pin::pin!(end));
    loop {
        let is_end = tokio::select! {
            biased;
            event = inbox.next() => {
                match event {
                    Event::Turn(turn) => watcher.turn(&turn),
                    Event::Label(label) => watcher.label(&label),
                    Event::View(view) => watcher.view(&view),
                }
                continue;
            }
            () = &mut end => true,
            () = tokio::time::sleep(QUIET) => false,
        };
        let log = watcher.log();
        if log != written && !log.games.is_empty() {
            wannabe::write_log(&log, out)?;
            wannabe::learn(&mut Student::default(), &log, out)?;
            let rules = out.join(output::PROLOG);
            eprintln!("The rules of {} games are in {}.", log.games.len(), rules.display());
            written = log;
        }
        if is_end {
            ensure!(!written.games.is_empty(), "no finished game was heard");
            return Ok(());
        }
    }
}
