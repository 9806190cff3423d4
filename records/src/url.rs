//! The URL of a PostgreSQL database. Nothing here ever shows its password.

use std::fmt;
use std::str::FromStr;

use sqlx::any::AnyConnectOptions;

use crate::{Result, StoreError};

/// The driver would log any other, with its value.
const PARAMETERS: &str =
    "host hostaddr port dbname user password sslmode sslrootcert sslcert sslkey application_name options";

/// It is checked only when it is used, since the parsers of flags and files quote what they refuse.
#[derive(Clone, PartialEq, Eq, serde::Deserialize)]
#[serde(transparent)]
pub struct DatabaseUrl(String);

impl DatabaseUrl {
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }

    pub(crate) fn options(&self) -> Result<AnyConnectOptions> {
        let malformed = || {
            StoreError::Invalid(
                "expected a URL such as postgres://USER:PASSWORD@HOST/NAME, with any / ? # or @ in the password \
                 written as %2F %3F %23 or %40",
            )
        };
        let options = AnyConnectOptions::from_str(self.0.trim()).map_err(|_| malformed())?;
        let url = &options.database_url;
        // A password with such a character ends early, and its rest would be shown as the database's name.
        let is_cut_short =
            url.fragment().is_some() || [url.path(), url.query().unwrap_or("")].concat().contains('@');
        if !["postgres", "postgresql"].contains(&url.scheme()) || !url.has_authority() || is_cut_short {
            return Err(malformed());
        }
        if !url.query_pairs().all(|(name, _)| PARAMETERS.split(' ').any(|known| known == name)) {
            return Err(StoreError::Refused(format!("the URL's parameters must be among: {PARAMETERS}")));
        }
        Ok(options)
    }
}

impl From<String> for DatabaseUrl {
    fn from(text: String) -> Self {
        Self(text)
    }
}

/// Only the host and the database's name.
impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ok(AnyConnectOptions { database_url: url, .. }) = self.options() else {
            return f.write_str("the database URL");
        };
        let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or(""), url.path())
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_password_is_shown_however_it_is_written() {
        for (text, is_valid) in [
            ("postgres://me:secret@db:5433/surf", true),
            ("postgresql://me:se@cret@db/surf?sslmode=require", true),
            ("postgres:///surf?host=/run/postgresql&password=secret", true),
            ("postgres://me:12/secret@db/surf", false),
            ("postgres://me:12?secret@db/surf", false),
            ("postgres://me:12#secret@db/surf", false),
            ("postgres://db/surf?password=a&secret", false),
            ("postgres://db/surf?sslpassword=secret", false),
            ("postgres:me:secret", false),
            ("mysql://me:secret@db/surf", false),
            ("host=db password=secret", false),
        ] {
            let url = DatabaseUrl::from(text.to_owned());
            let error = url.options().err();
            assert_eq!(error.is_none(), is_valid, "{text}");
            assert!(!format!("{url} {url:?} {error:?}").contains("cret"), "{text}");
        }
    }
}
