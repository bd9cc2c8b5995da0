//! An SQLite file, in the order of writing.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Ending, Sieve};
use crate::Error;

pub(super) fn read(path: &Path, sieve: &mut Sieve) -> Result<Ending, Error> {
    match read_rows(path, sieve) {
        Err(Error::Sqlite(e)) if e.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => {
            Ok(Ending::CutShort)
        }
        other => other,
    }
}

fn read_rows(path: &Path, sieve: &mut Sieve) -> Result<Ending, Error> {
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // With this, SQLite opens a file that is shorter than its header says.
    database.pragma_update(None, "writable_schema", true)?;
    if !(database.table_exists(None, "topics")? && database.table_exists(None, "messages")?) {
        return Ok(Ending::CutShort);
    }

    let (mut query, mut topics) =
        (database.prepare("SELECT id, name, type FROM topics")?, HashMap::new());
    for row in query.query_map([], |row| <(i64, String, String)>::try_from(row))? {
        let (id, name, interface) = row?;
        topics.extend(sieve.find(&name, &interface).map(|found| (id, found)));
    }
    let ids = Vec::from_iter(topics.keys().map(i64::to_string)).join(", ");
    let mut query = database.prepare(&format!(
        "SELECT topic_id, timestamp, data FROM messages WHERE topic_id IN ({ids}) ORDER BY id"
    ))?;
    for row in query.query_map([], |row| <(i64, i64, Vec<u8>)>::try_from(row))? {
        let (id, time, bytes) = row?;
        sieve.pass(&topics[&id], time.cast_unsigned(), &bytes)?;
    }
    Ok(Ending::Whole)
}
