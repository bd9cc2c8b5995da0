//! What is in a ROS 2 bag: a run's games, or any camera's pictures.

use std::path::Path;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::RgbImage;
use kibitz_bus::bag::{self, Ending};
use kibitz_bus::msg::{CompressedImage, Image};
use kibitz_bus::{Channel, Delivery, Error, Message, decode};
use kibitz_footage::{Clock, FEW_PICTURES, LONGEST_INTERVAL, Raw, Selection, Still};
use kibitz_nodes::replay;
use kibitz_recording::Stills;
use kibitz_records::log::Log;
use kibitz_table::Table;
use tracing::warn;

/// The games that the wannabe watched, and its answers. Given the `table`, the pictures are read afresh.
pub fn games(path: &Path, table: Option<&Table>) -> Result<Log> {
    let name = path.display();
    let (log, ending) = replay::games_in_bag(path, table).with_context(|| name.to_string())?;
    if ending == Ending::CutShort {
        warn!("{name}: the bag is cut short; learning from its {} finished games", log.games.len());
    }
    Ok(log)
}

/// As with a video, the first pictures are all read, so a time-lapse loses none.
pub fn stills(path: &Path, topic: Option<&str>, selection: &Selection) -> Result<Stills> {
    let (path, channel, every) = (path.to_owned(), camera(path, topic)?, selection.interval);
    let time = |when: &Option<String>| {
        when.as_ref().map(|text| text.parse().map(|Clock(seconds)| seconds)).transpose()
    };
    let span =
        time(&selection.from)?.unwrap_or(0.0)..=time(&selection.to)?.unwrap_or(f64::INFINITY);
    // A bag is read from front to back, so a thread does that, and waits while each picture is looked at.
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let (mut start, mut due, mut count) = (None, 0.0, 0);
        let read = bag::read(&path, std::slice::from_ref(&channel), |message| {
            let seconds =
                message.time.saturating_sub(*start.get_or_insert(message.time)) as f64 / 1e9;
            if seconds < due || !span.contains(&seconds) {
                return Ok(());
            }
            count += 1;
            due = every
                .or((count >= FEW_PICTURES).then_some(LONGEST_INTERVAL))
                .map_or(0.0, |interval| seconds + interval);
            let name = format!("{} at {}", channel.name, Clock(seconds));
            let picture = picture(&channel, message.bytes)
                .with_context(|| format!("{}: {name}", path.display()));
            let still = picture.map(|picture| Still {
                picture,
                name,
                scale: 1.0,
                is_video: true,
                progress: 0.0,
            });
            sender.send(still).map_err(|_| Error::Bag("no more is wanted".into()))
        });
        let trouble = match read {
            Ok(Ending::Whole) => return,
            Ok(Ending::CutShort) => anyhow!("its end, since the bag is cut short"),
            Err(error) => error.into(),
        };
        // No one may be listening any more.
        let _ = sender.send(Err(trouble.context(path.display().to_string())));
    });
    Ok(Box::new(receiver.into_iter()))
}

/// The topic that is `named`, or else the only camera's. Depth is no picture, and a compressed topic is
/// its raw one's twin.
fn camera(path: &Path, named: Option<&str>) -> Result<Channel> {
    let channel = |(name, interface): (String, String)| {
        let interface = [Image::INTERFACE, CompressedImage::INTERFACE]
            .into_iter()
            .find(|own| own.name == interface)?;
        Some(Channel { name, interface, delivery: Delivery::Sensor })
    };
    let mut cameras = Vec::from_iter(bag::topics(path)?.into_iter().filter_map(channel));
    ensure!(!cameras.is_empty(), "no topic in this bag has pictures");
    let names = Vec::from_iter(cameras.iter().map(|camera| camera.name.clone()));
    let is_twin = |name: &str| {
        name.strip_suffix("/compressed").is_some_and(|raw| names.iter().any(|name| name == raw))
    };
    cameras.retain(|Channel { name, .. }| match named {
        Some(named) => name.trim_start_matches('/') == named.trim_start_matches('/'),
        None => !name.to_lowercase().contains("depth") && !is_twin(name),
    });
    match &cameras[..] {
        [camera] => Ok(camera.clone()),
        _ => {
            bail!("say which camera shows the board, with --topic and one of {}", names.join(", "))
        }
    }
}

fn picture(channel: &Channel, bytes: &[u8]) -> Result<RgbImage> {
    if channel.interface == CompressedImage::INTERFACE {
        return kibitz_footage::compressed(&decode::<CompressedImage>(bytes)?.data);
    }
    let Image { width, height, encoding, is_bigendian, step, data, .. } = &decode(bytes)?;
    Raw { encoding, size: [*width, *height], step: *step, is_big_endian: *is_bigendian != 0, data }
        .picture()
}
