//! Passwords stay out of messages.

use crate::process::surfd;

#[test]
fn a_mistake_in_the_config_is_placed_without_showing_a_password() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("password = 271828", "expected a string"),
        ("password = \"271828", "expected `\"`"),
        ("database = postgres://me:271828@127.0.0.1/surf", "quoted"),
        ("databse = \"postgres://me:271828@127.0.0.1/surf\"", "unknown key `databse`"),
    ] {
        for ending in ["", "\n", "\r\nbots = 0\r\n"] {
            std::fs::write(folder.path().join("surfd.toml"), format!("name = \"a\"\n{line}{ending}"))
                .unwrap();
            let message =
                String::from_utf8(surfd(folder.path(), "serve --check").output().unwrap().stderr).unwrap();
            assert!(
                message.contains("line 2") && message.contains(cause) && !message.contains("271828"),
                "{line}: {message}"
            );
        }
    }
}
