//! What only a database across a network can do wrong.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sqlx::Executor;
use surfd_records::{Store, StoreError};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, UnixStream};

use crate::support::*;

/// A way to the database that, while `is_armed`, goes silent for good at a commit.
async fn through_bad_link(database: &Database, is_armed: Arc<AtomicBool>, passes_commit: bool) -> Store {
    let url = &database.url.as_ref().unwrap().database_url;
    let socket = format!("{}/.s.PGSQL.5432", url.query_pairs().find(|(name, _)| name == "host").unwrap().1);
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("postgres://surfd@{}{}", listener.local_addr().unwrap(), url.path());
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let (mut server, is_armed) = (UnixStream::connect(&socket).await.unwrap(), is_armed.clone());
            tokio::spawn(async move {
                let (mut up, mut down) = ([0; 8192], [0; 8192]);
                loop {
                    tokio::select! {
                        Ok(length @ 1..) = client.read(&mut up) => {
                            let hangs = up[..length].ends_with(b"COMMIT\0") && is_armed.swap(false, Ordering::Relaxed);
                            if passes_commit || !hangs {
                                server.write_all(&up[..length]).await.unwrap();
                            }
                            if hangs {
                                std::future::pending::<()>().await;
                            }
                        }
                        Ok(length @ 1..) = server.read(&mut down) => drop(client.write_all(&down[..length]).await),
                        else => break,
                    }
                }
            });
        }
    });
    Store::postgres(&url.into()).unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_link_that_hangs_at_a_commit_is_given_up_and_the_finish_is_stored_once() {
    let course = Course::new(532.0);
    let hang = async |passes_commit| {
        let (database, is_armed) = (Database::postgres("").await, Arc::default());
        let store = through_bad_link(&database, Arc::clone(&is_armed), passes_commit).await;
        store.save(&course.play(run(1, 3))).await.unwrap();
        let finish = course.play(run(1, 4));
        is_armed.store(true, Ordering::Relaxed);
        assert!(matches!(store.save(&finish).await, Err(StoreError::Away(_))));
        assert_eq!(count(&database, "finishes").await, 1 + i64::from(passes_commit));
        // A transaction that never got its commit holds the board, until the database ends it.
        let again = match store.save(&finish).await {
            Err(StoreError::Locked) => store.save(&finish).await,
            outcome => outcome,
        };
        assert!(!again.unwrap().overall.is_best);
        assert_eq!(count(&database, "finishes").await, 2);
    };
    tokio::join!(hang(true), hang(false));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn dead_connections_are_replaced_and_a_standby_makes_a_finish_wait() {
    let (database, course) = (Database::postgres("").await, Course::new(532.0));
    let (store, mut other) = (database.open().await, outsider(&database).await);
    store.save(&course.play(run(1, 4))).await.unwrap();
    let (name, finish) = (&database.url.as_ref().unwrap().database_url.path()[1..], course.play(run(1, 3)));
    for read_only in ["on", "off"] {
        let change = format!(
            "ALTER DATABASE {name} SET default_transaction_read_only = {read_only}; COMMIT;
             SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
             WHERE datname = '{name}' AND pid <> pg_backend_pid()"
        );
        other.execute(sqlx::AssertSqlSafe(change)).await.unwrap();
        assert_eq!(standings(&store, &board("surf", 0, false)).await, [(1, 4)]);
        let outcome = store.save(&finish).await.map(drop).map_err(|error| error.is_transient());
        assert_eq!(outcome, if read_only == "on" { Err(true) } else { Ok(()) });
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_is_newer_or_cannot_hold_every_name_is_refused() {
    let latin = Database::postgres("ENCODING LATIN1 TEMPLATE template0").await;
    assert!(latin.open().await.sanctions(0).await.unwrap_err().to_string().contains("UTF8"));
    let database = Database::postgres("").await;
    database.open().await.sanctions(0).await.unwrap();
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 VALUES (99, '', TRUE, '', 0)";
    outsider(&database).await.execute(newer).await.unwrap();
    assert!(matches!(database.open().await.sanctions(0).await, Err(StoreError::Newer(99))));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn abandoned_queries_do_not_pile_up_or_hold_back_others() {
    let (database, store, course) = start_in(Database::postgres("").await).await;
    let (public, mut blocker) = (store.limited_to(2), outsider(&database).await);
    sqlx::raw_sql("BEGIN; LOCK TABLE paths").execute(&mut blocker).await.unwrap();
    for _ in 0..8 {
        assert!(tokio::time::timeout(std::time::Duration::from_millis(150), public.path(1)).await.is_err());
    }
    let waiting = count(
        &database,
        "pg_locks WHERE NOT granted AND relation = 'paths'::regclass AND database = \
        (SELECT oid FROM pg_database WHERE datname = current_database())",
    );
    assert!(waiting.await <= 2);
    store.save(&course.play(run(1, 3))).await.unwrap();
    drop(blocker);
    assert!(public.path(1).await.unwrap().is_some());
}
