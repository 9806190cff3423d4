//! What a load test is to do: the same settings as flags and as a TOML file.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};
use surfd_client_sim::bots::Churn;

use super::stage::{Segment, Stage};
use super::threshold::Threshold;
use crate::link_args::LinkSpec;
use crate::{net_args, text_file, toml_file};

const VERSION: u32 = 1;
const DEFAULT_BOTS: usize = 8;
const DEFAULT_AWAY: Duration = Duration::from_secs(2);
/// Of stages, of thresholds and of links.
const MAX_ENTRIES: usize = 100;

#[derive(Clone, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    #[arg(skip)]
    version: Option<u32>,
    /// Each has a connection and a socket of its own. Stages and searches start from this [default: 8]
    #[arg(long, value_name = "N", value_parser = net_args::players(1))]
    #[serde(deserialize_with = "bots")]
    pub bots: Option<usize>,
    /// How long to play once all have joined [default: 30s, and 10s for each step of a search]
    #[arg(long, value_name = "T", conflicts_with = "stages", value_parser = net_args::duration)]
    #[serde(deserialize_with = "duration")]
    pub duration: Option<Duration>,
    /// Instead of one duration, such as ramp:30s:200,hold:1m,spike:10s:500,soak:8h
    #[arg(long = "stage", alias = "stages", value_name = "STAGE,..", value_delimiter = ',')]
    pub stages: Vec<Stage>,
    /// Bots leave after about STAY, and come back after about AWAY [default: 2s]
    #[arg(long, value_name = "STAY[/AWAY]", value_parser = |text: &str| ChurnTimes::try_from(text.to_owned()))]
    pub churn: Option<ChurnTimes>,
    /// The mix of links, such as cable:share=3,wifi,mobile. The other flags override them
    #[arg(long = "link", value_name = "LINK,..", value_delimiter = ',')]
    pub links: Vec<LinkSpec>,
    /// Exit with 99 unless this holds, such as 'tick_ms p99<4'
    #[arg(long = "threshold", value_name = "TEST,..", value_delimiter = ',')]
    pub thresholds: Vec<Threshold>,
    /// Drives the bots' choices and the link's losses [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct ChurnTimes(pub Churn);

impl TryFrom<String> for ChurnTimes {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (stay, away) = text.split_once('/').map_or((&*text, None), |(stay, away)| (stay, Some(away)));
        let away = away.map_or(Ok(DEFAULT_AWAY), net_args::duration)?;
        Ok(Self(Churn { stay: net_args::duration(stay)?, away }))
    }
}

impl Plan {
    pub fn read(path: &str) -> Result<Self, String> {
        let read = || {
            let text = text_file::read(Path::new(path))?;
            // With no thresholds, a file that was saved wrongly would pass any test.
            anyhow::ensure!(!text.trim().is_empty(), "the file is empty");
            toml_file::parse(&text, VERSION)
        };
        read().map_err(|error| format!("{error:#}"))
    }

    /// Takes from `file` whatever these flags leave unsaid.
    pub fn over(self, file: Self) -> Self {
        fn or<T>(flags: Vec<T>, file: Vec<T>) -> Vec<T> {
            if flags.is_empty() { file } else { flags }
        }
        // Stages and a duration are two ways to say the same.
        let is_timed = self.duration.is_some() || !self.stages.is_empty();
        let (duration, stages) =
            if is_timed { (self.duration, self.stages) } else { (file.duration, file.stages) };
        Self {
            version: file.version,
            bots: self.bots.or(file.bots),
            duration,
            stages,
            churn: self.churn.or(file.churn),
            links: or(self.links, file.links),
            thresholds: or(self.thresholds, file.thresholds),
            seed: self.seed.or(file.seed),
        }
    }

    pub fn check(&self, segment: Segment, is_search: bool) -> Result<(), String> {
        let most = self.stages.iter().filter_map(|stage| stage.bots).fold(self.first_bots(), usize::max);
        if self.stages.len().max(self.links.len()).max(self.thresholds.len()) > MAX_ENTRIES {
            Err(format!("a plan has at most {MAX_ENTRIES} each of stages, links and thresholds"))
        } else if !self.stages.is_empty() && (is_search || self.duration.is_some()) {
            Err("stages go with neither a duration nor a search".into())
        } else if most < segment.count {
            Err(format!("{most} bots are too few for {} segments", segment.count))
        } else {
            Ok(())
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub fn first_bots(&self) -> usize {
        let starts_itself = self.stages.first().is_some_and(|stage| stage.bots.is_some());
        self.bots.unwrap_or(if starts_itself { 1 } else { DEFAULT_BOTS })
    }

    /// One round of the mix, with each link's turns spread evenly through it.
    pub fn link_mix(&self) -> impl Iterator<Item = LinkSpec> {
        let turns = |spec: &LinkSpec| {
            (0..spec.share)
                .map(|turn| ((turn as f64 + 0.5) / spec.share as f64, spec.clone()))
                .collect::<Vec<_>>()
        };
        let mut round: Vec<_> = self.links.iter().flat_map(turns).collect();
        round.sort_by(|a, b| a.0.total_cmp(&b.0));
        round.into_iter().map(|(_, spec)| spec).chain(self.links.is_empty().then(LinkSpec::default))
    }
}

fn bots<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    super::stage::bots(&u64::deserialize(from)?.to_string()).map(Some).map_err(de::Error::custom)
}

fn duration<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    net_args::duration(&String::deserialize(from)?).map(Some).map_err(de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_version_1_reads_whole() {
        let plan: Plan =
            toml_file::parse(include_str!("../../../tests/formats/1/plan.toml"), VERSION).unwrap();
        let (seconds, Churn { stay, away }) = (Duration::from_secs, plan.churn.unwrap().0);
        assert_eq!((plan.bots, plan.duration, plan.seed()), (Some(12), Some(seconds(45)), 7));
        assert_eq!((stay, away), (seconds(600), seconds(5)));
        assert_eq!(
            plan.stages,
            ["ramp:200:30s", "hold:60s", "spike:500:10s", "soak:480m"].map(|it| it.parse().unwrap())
        );
        assert_eq!(plan.links, ["cable share=3", "mobile loss=5 up.delay=40"].map(|it| it.parse().unwrap()));
        assert_eq!(
            Vec::from_iter(plan.thresholds.into_iter().map(String::from)),
            ["tick_ms p99<4", "disconnects==0"]
        );
    }

    #[test]
    fn the_manuals_plan_reads_and_its_links_take_turns() {
        let manual = include_str!("../../../docs/load-testing.md");
        let text = manual.split_once("```toml").unwrap().1.split_once("```").unwrap().0;
        let plan: Plan = toml_file::parse(text, VERSION).unwrap();
        let mix: Vec<_> = plan.link_mix().map(|spec| spec.text[..1].to_owned()).collect();
        assert_eq!((mix.concat().as_str(), plan.stages.len(), plan.first_bots()), ("cwcmwc", 4, 1));
        let flags = Plan { duration: Some(DEFAULT_AWAY), ..Plan::default() }.over(plan);
        assert_eq!((flags.stages.len(), flags.thresholds.len()), (0, 3));
    }
}
