//! A statement with its values, in the SQL that both engines speak.

use std::fmt::{Display, Write};

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, Arguments, AssertSqlSafe};

pub(crate) type Row = sqlx::any::AnyRow;

#[derive(Default)]
pub(crate) struct Sql {
    text: String,
    values: AnyArguments,
    /// Of the blobs among the values.
    pub bytes: usize,
    /// The answer may be large, or long in coming.
    pub is_slow: bool,
    /// Its text will not come again, so it is not kept prepared.
    is_unique: bool,
}

pub(crate) trait Value {
    fn add_to(self, sql: &mut Sql);
}

impl Sql {
    pub fn new(text: impl Display) -> Self {
        Self::default().push(text)
    }

    /// Never for text from outside the program.
    pub fn push(mut self, text: impl Display) -> Self {
        write!(self.text, "{text}").expect("a string takes any write");
        self
    }

    /// The value of the next of `$1`, `$2` and so on that the text names.
    pub fn bind(mut self, value: impl Value) -> Self {
        value.add_to(&mut self);
        self
    }

    /// `text`, and a value after it.
    pub fn with(self, text: &str, value: impl Value) -> Self {
        let number = self.values.len() + 1;
        self.push(format_args!("{text}${number}")).bind(value)
    }

    /// Rows such as `(1, 2)`, of which there must be one. Never for text from outside the program.
    pub fn values(mut self, rows: impl Iterator<Item = String>) -> Self {
        for (index, row) in rows.enumerate() {
            self = self.push(if index == 0 { " VALUES " } else { ", " }).push(row);
        }
        Self { is_unique: true, ..self }
    }

    pub fn slow(self) -> Self {
        Self { is_slow: true, ..self }
    }

    pub fn into_query(self) -> Query<'static, Any, AnyArguments> {
        sqlx::query_with(AssertSqlSafe(self.text), self.values).persistent(!self.is_unique)
    }

    fn add<T: sqlx::Encode<'static, Any> + sqlx::Type<Any>>(&mut self, value: T) {
        self.values.add(value).expect("plain values always encode");
    }
}

impl Value for Option<i64> {
    fn add_to(self, sql: &mut Sql) {
        sql.add(self);
    }
}

impl Value for i64 {
    fn add_to(self, sql: &mut Sql) {
        sql.add(self);
    }
}

impl Value for bool {
    fn add_to(self, sql: &mut Sql) {
        sql.add(i64::from(self));
    }
}

impl Value for f64 {
    fn add_to(self, sql: &mut Sql) {
        sql.add(self);
    }
}

impl Value for Option<String> {
    /// PostgreSQL's text cannot hold a NUL.
    fn add_to(self, sql: &mut Sql) {
        sql.add(self.map(|text| text.replace('\0', "\u{fffd}")));
    }
}

impl Value for &str {
    fn add_to(self, sql: &mut Sql) {
        Some(self.to_owned()).add_to(sql);
    }
}

impl Value for surfd_protocol::PlayerKey {
    fn add_to(self, sql: &mut Sql) {
        sql.add(self.to_string());
    }
}

impl Value for &[u8] {
    fn add_to(self, sql: &mut Sql) {
        sql.bytes += self.len();
        sql.add(self.to_vec());
    }
}
