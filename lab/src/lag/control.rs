//! Runs that must show error. Without them, a zero might only mean that nothing could have been seen.

use std::time::Duration;

use serde::Serialize;
use surfd_client_sim::bots::{Link, Periodic};
use surfd_protocol::WINDOW;

use super::row::Row;
use super::trial::Trial;
use crate::report::figure;

const BOTS: usize = 2;
const DURATION: Duration = Duration::from_secs(6);
/// Twice as long as the server then waits.
const OUTAGE: Periodic = Periodic { length: WINDOW.saturating_mul(2), every: Duration::from_secs(3) };

#[derive(Serialize)]
pub struct Control {
    name: String,
    pub shows_error: bool,
    corrections: u64,
    error_max: f64,
    /// What it means if it shows none.
    #[serde(skip)]
    doubt: &'static str,
}

/// The same map, rules and seed as in `trial`, with outages that the server does not wait for.
pub fn with_outages(mut trial: Trial) -> Trial {
    (trial.settings.server.max_lateness, trial.settings.max_players) = (WINDOW, BOTS);
    trial.settings.fix_on_server_only = false;
    let link = Link { outage: Some(OUTAGE), ..Link::default() }.into();
    Trial { link, bots: BOTS, duration: DURATION, design: None, ..trial }
}

impl Control {
    pub fn of_outages(accuracy: &surfd_client_sim::Accuracy) -> Self {
        let (corrections, error_max) = (accuracy.corrections, accuracy.error.percentiles().max);
        let doubt = "Bots hardly move or steer on this map, so a zero says little. Give them --routes.";
        Self {
            name: "outages past the server's limit".into(),
            shows_error: error_max > 0.0,
            corrections,
            error_max,
            doubt,
        }
    }

    /// `None` if no row has the fix on the server only.
    pub fn of_server_only_fix(rows: &[Row]) -> Option<Self> {
        let rows = rows.iter().filter(|row| row.key.fix.name().ends_with("server-only"));
        let error_max = rows.clone().map(|row| row.error.max).reduce(f64::max)?;
        let (corrections, nudges) =
            rows.fold((0, 0), |sums, row| (sums.0 + row.corrections, sums.1 + row.nudges));
        let doubt = "The bots never needed the fix here, so this report does not test its prediction. surf_seams does.";
        let shows_error = nudges > 0 && error_max > 0.0;
        Some(Self { name: "the fix on the server only".into(), shows_error, corrections, error_max, doubt })
    }

    pub fn describe(&self) -> String {
        match self.shows_error {
            true => format!(
                "The control with {} shows error, as it must: up to {} units.",
                self.name,
                figure(self.error_max)
            ),
            false => format!("The control with {} shows no error. {}", self.name, self.doubt),
        }
    }
}
