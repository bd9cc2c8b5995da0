//! `kibitz setup`.

use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use image::{RgbImage, imageops};
use kibitz_board::{Board, Player};
use kibitz_drivers::Robot;
use kibitz_files::Origin;
use kibitz_footage::webcam::Webcam;
use kibitz_options::{Setup, TableOptions};
use kibitz_table::Table;
use kibitz_terminal::signals::Input;
use kibitz_vision::{Pieces, SetupPictures, Taught, hatch_changes, overlay, teach};
use tracing::warn;

use crate::provenance;
use crate::tables::{self, shot};

const TABLE: &str = "table.toml";
const APPEARANCE: &str = "appearance.json";
const FOUND: &str = "found.png";
/// Its name if the pictures are refused, and the folder has an earlier table.
const REFUSED: &str = "refused.png";
/// A larger picture is scaled down to this many pixels, which are plenty.
const MAX_SIDE: u32 = 1280;
/// The first three pictures: a name, and what to do for it.
const STEPS: [(&str, &str); 3] = [
    ("empty.png", "Take every piece off the board and the mat."),
    ("x.png", "Put a piece of x in the middle of each corner square."),
    ("o.png", "Change those four for pieces of o."),
];
const START_STEP: (&str, &str) =
    ("start.png", "Lay out your game's start, with each piece in the middle of its square.");

pub fn run(options: &Setup) -> Result<()> {
    let (table, calibration) = (options.table.clone(), options.calibration.clone());
    let named = TableOptions { table, calibration, person: false };
    let base = tables::read(&named)?;
    if options.robot.is_some() {
        provenance::check_table(&named, Input::Person)?;
    }
    let pictures = match &options.robot {
        Some(robot) => take_pictures(options, &Robot::read(robot)?, &base)?,
        None => read_pictures(options, &base)?,
    };
    let pieces = match &pictures[..] {
        [_, (_, start), rest @ ..] if options.start || rest.is_empty() => Pieces::Start(start),
        [_, (_, x), (_, o), ..] => Pieces::Corners([x, o]),
        _ => bail!(
            "it takes three pictures: the empty board, x in its corner squares, and o in them; or two: the empty \
             board and a game's start"
        ),
    };
    let mut drawn = Vec::new();
    let Err(error) = learn(options, &base, &pictures, pieces, &mut drawn) else { return Ok(()) };
    for (_, picture) in &pictures[drawn.len()..] {
        drawn.push(hatch_changes(&pictures[0].1, picture)?);
    }
    let path = options.out.join(if options.out.join(TABLE).exists() { REFUSED } else { FOUND });
    kibitz_files::create_folder(&options.out)?;
    kibitz_footage::write_picture(&path, &stacked(&drawn), "setup")?;
    bail!("{error:#}; {} shows what kibitz saw", path.display())
}

/// Writes the table. `drawn` gets each picture with its reading, as far as it comes.
fn learn(
    options: &Setup,
    base: &Table,
    pictures: &[(String, RgbImage)],
    pieces: Pieces,
    drawn: &mut Vec<RgbImage>,
) -> Result<()> {
    let empty = &pictures[0].1;
    let given = given(options, base, empty.dimensions().into())?;
    let table = Table { calibration: base.calibration.clone(), ..parse(options, &given)? };
    let taught = teach(&table, &SetupPictures { empty: shot(&table, empty)?, pieces })?;
    ensure!(
        table.pendulum.is_none() || !taught.table.marks.places.is_empty(),
        "the marks are not in sight, and a camera on a pendulum needs them"
    );
    let text = Table::amend(&given, &measured(&taught))?;
    let table = Table { calibration: taught.table.calibration.clone(), ..parse(options, &text)? };

    let (mut account, mut misread) = (summary(&table), None);
    for (index, (name, picture)) in pictures.iter().enumerate() {
        let shot = shot(&table, picture)?;
        let scan = taught.appearance.read(&table, &shot);
        drawn.push(
            scan.as_ref().map_or_else(|_| picture.clone(), |scan| overlay(&table, &shot, scan)),
        );
        let read = scan.map_or_else(|error| error.to_string(), |scan| scan.reading.to_string());
        if let Some(truth) =
            taught.boards.get(index).map(Board::to_string).filter(|truth| *truth != read)
        {
            misread.get_or_insert(format!("{name} shows {truth}, but reads as: {read}"));
        }
        account += &format!("  {read}  {name}\n");
    }
    if let Some(misread) = misread {
        bail!(
            "the table would misread its own pictures: {misread}. Keep the camera still, and the light even"
        );
    }
    for side in Player::BOTH
        .into_iter()
        .filter(|&side| !table.marks.places.is_empty() && !taught.appearance.shows_in_cache(side))
    {
        warn!(
            "the arm cannot tell a piece of {side} from an empty cache: colour the caches' squares, and teach it again"
        );
    }
    // Like a calibration, it measures a real table as that was on one day.
    let settings = [(APPEARANCE, taught.appearance.to_json()), (TABLE, text)];
    kibitz_files::write_set(&options.out, settings, Origin::Recorded)?;
    kibitz_footage::write_picture(&options.out.join(FOUND), &stacked(drawn), "setup")?;
    let [table, found] = [TABLE, FOUND].map(|name| options.out.join(name));
    Ok(writeln!(
        io::stdout(),
        "{account}Look at {}, and use the table with --table {}.",
        found.display(),
        table.display()
    )?)
}

fn take_pictures(options: &Setup, robot: &Robot, table: &Table) -> Result<Vec<(String, RgbImage)>> {
    let webcam = Webcam::open(&robot.camera, [table.camera.width, table.camera.height])?;
    let take = |(name, step): (&str, _)| {
        eprintln!("{step} Then take your hand away, and press Enter.");
        ensure!(io::stdin().read_line(&mut String::new())? > 0, "no one answered");
        Ok((name.to_owned(), webcam.wait_for_frame(SystemTime::now())?.picture.clone()))
    };
    let steps = if options.start { &[STEPS[0], START_STEP][..] } else { &STEPS };
    steps.iter().copied().map(take).collect()
}

fn read_pictures(options: &Setup, table: &Table) -> Result<Vec<(String, RgbImage)>> {
    let mut first = None;
    let read = |path: &PathBuf| {
        let picture = kibitz_footage::photo(path)?;
        let (name, (width, height)) = (path.display().to_string(), picture.dimensions());
        ensure!(
            *first.get_or_insert((width, height)) == (width, height),
            "{name}: its size is not that of the first picture"
        );
        if [width, height] == [table.camera.width, table.camera.height] {
            return Ok((name, picture));
        }
        ensure!(
            table.calibration.is_none(),
            "{name}: it is {width}×{height}, and the calibration is of another camera"
        );
        let scaled = |side: u32| {
            (u64::from(side) * u64::from(MAX_SIDE) / u64::from(width.max(height).max(MAX_SIDE)))
                as u32
        };
        Ok((name, imageops::thumbnail(&picture, scaled(width), scaled(height))))
    };
    options.pictures.iter().map(read).collect()
}

/// The first table's file, with what the person has said of the board.
fn given(options: &Setup, base: &Table, [width, height]: [u32; 2]) -> Result<String> {
    let own = match options.table.to_str().filter(|name| Table::built_in_text(name).is_some()) {
        Some(name) => format!("based_on = \"{name}\""),
        None => kibitz_files::text(&options.table)?,
    };
    let thickness = options.thickness.unwrap_or(base.squares.floor + base.squares.depth);
    let focal_length =
        base.camera.focal_length * f64::from(width.max(height)) / f64::from(base.camera.width);
    let changes = format!(
        "board = {{ rows = {}, cols = {} }}\nsquares = {{ floor = {thickness:?}, depth = 0.0 }}\npieces.height = {:?}\n\
         caches.floor = {:?}\ncamera = {{ width = {width}, height = {height}, focal_length = {focal_length:?} }}\n",
        options.size.rows(),
        options.size.cols(),
        options.piece_height.unwrap_or(base.pieces.height),
        base.cache_floor(),
    );
    // The new file is in another folder, so a URDF beside the first one needs its whole path.
    let urdf = path::absolute(options.table.with_file_name(&base.arm.urdf))
        .ok()
        .filter(|path| path.is_file());
    let urdf =
        urdf.map(|path| format!("arm.urdf = {}", serde_json::Value::from(path.to_string_lossy())));
    Ok(Table::amend(&own, &(changes + &urdf.unwrap_or_default()))?)
}

/// The table without its appearance, which is not written yet.
fn parse(options: &Setup, text: &str) -> Result<Table> {
    let read = |name: &str| {
        if name == APPEARANCE {
            Ok(String::new())
        } else {
            kibitz_files::read_text(&options.table.with_file_name(name), kibitz_files::MAX_TEXT_MIB)
        }
    };
    Table::parse(text, read).context("the new table")
}

/// Pictures of one size, one below the other.
fn stacked(pictures: &[RgbImage]) -> RgbImage {
    let (width, height) = pictures.first().map(RgbImage::dimensions).unwrap_or_default();
    let mut stack = RgbImage::new(width, height * pictures.len() as u32);
    for (row, picture) in (0..).zip(pictures) {
        imageops::replace(&mut stack, picture, 0, row * i64::from(height));
    }
    stack
}

/// The settings that the pictures have given.
fn measured(Taught { table, .. }: &Taught) -> String {
    let ([x, y], pitch, radius, width) =
        (table.board.centre, table.board.pitch, table.squares.radius, table.pieces.width);
    let unmarked =
        format!("marks.places = []\ncamera.focal_length = {:?}\n", table.camera.focal_length);
    format!(
        "board = {{ centre = [{x:.4}, {y:.4}], pitch = {pitch:.4} }}\nsquares.radius = {radius:.4}\npieces.width = {width:.4}\n\
         vision = {{ method = \"templates\", taught = \"{APPEARANCE}\" }}\n{}",
        if table.marks.places.is_empty() { &unmarked } else { "" }
    )
}

fn summary(table: &Table) -> String {
    let (size, [x, y]) = (table.size(), table.board.centre.map(|metres| metres * 1e3));
    let [pitch, width] = [table.board.pitch, table.pieces.width].map(|metres| metres * 1e3);
    if table.marks.places.is_empty() {
        let share = 100.0 * width / pitch;
        return format!(
            "A {size} board, with pieces {share:.0}% as wide as a square. The marks are not in sight, so this table \
             serves for reading, and not for the arm.\nThe pictures read as:\n"
        );
    }
    let reach = kibitz_nodes::arm::grasper(table)
        .map_or_else(|cause| format!("But {cause:#}"), |_| "The arm reaches every square".into());
    format!(
        "A {size} board with squares of {pitch:.1} mm, its middle at x = {x:.0} mm and y = {y:.0} mm, and pieces \
         {width:.1} mm wide. {reach}.\nThe pictures read as:\n"
    )
}
