//! The rows of a timer's SQLite database. It is only read, so the timer may go on using it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};

use super::tables::{MAX_COLUMNS, TableKind, Visit};
use crate::error::{Context, Result, ensure};
use crate::text;

pub const MAGIC: &[u8] = b"SQLite format 3\0";
pub const HEADER_BYTES: u64 = 100;
/// Of one value, or of one table's definition.
const MAX_VALUE_BYTES: i32 = 64 << 10;

/// Shows `visit` each row of the tables that surfd knows. False if it has none of them.
pub fn read<T: TableKind>(path: &Path, header: &[u8], visit: &mut Visit<T>) -> Result<bool> {
    let database = open(path, header).at("SQLite")?;
    let (tables, mut count) = (known_tables(&database).at("SQLite")?, 0);
    for (name, table) in &tables {
        let mut query =
            database.prepare(&format!("SELECT * FROM \"{}\"", name.replace('"', "\"\""))).at(name)?;
        let columns = columns_of(&database, name).at(name)?;
        ensure!(columns.len() <= MAX_COLUMNS, "{name}: more than {MAX_COLUMNS} columns");
        let mut rows = query.query([]).at(name)?;
        for number in 1.. {
            let Some(row) = rows.next().at(name)? else { break };
            count += 1;
            ensure!(count <= T::MAX_ROWS, "more than the limit of {} rows", T::MAX_ROWS);
            let values = (0..columns.len()).map(|index| row.get_ref(index).map(as_text));
            visit(
                *table,
                ("row", number),
                &columns,
                &values.collect::<rusqlite::Result<Vec<_>>>().at(name)?,
            )?;
        }
    }
    Ok(!tables.is_empty())
}

/// The write-ahead log, which exists while a database in WAL mode is in use.
pub fn log_of(database: &Path) -> PathBuf {
    let mut path = database.canonicalize().unwrap_or_else(|_| database.into()).into_os_string();
    path.push("-wal");
    path.into()
}

fn open(path: &Path, header: &[u8]) -> rusqlite::Result<Connection> {
    // Or SQLite would make the log itself. It cannot in a read-only folder, and the timer might not be allowed
    // to write to ours.
    let is_idle_wal = header.get(18) == Some(&2) && !log_of(path).exists();
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let uri = format!("file:{escaped}?immutable={}", u8::from(is_idle_wal));
    Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
}

/// Only stored tables: a view may compute for ever.
fn known_tables<T: TableKind>(database: &Connection) -> rusqlite::Result<Vec<(String, T)>> {
    database.busy_timeout(Duration::from_secs(2))?;
    database.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    database.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")?;
    let mut query =
        database.prepare("SELECT name FROM pragma_table_list WHERE type = 'table' ORDER BY name")?;
    let names: Vec<String> = query.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    Ok(names.into_iter().filter_map(|name| T::named(&name).map(|table| (name, table))).collect())
}

fn columns_of(database: &Connection, table: &str) -> rusqlite::Result<Vec<String>> {
    let mut query = database.prepare("SELECT lower(name) FROM pragma_table_xinfo(?1) ORDER BY cid")?;
    query.query_map([table], |row| row.get(0))?.collect()
}

/// As a dump would write it.
fn as_text(value: ValueRef<'_>) -> Cow<'static, str> {
    match value {
        ValueRef::Null => "NULL".into(),
        ValueRef::Integer(number) => number.to_string().into(),
        ValueRef::Real(number) => number.to_string().into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => text::lenient_utf8(bytes).into(),
    }
}
