//! Commands that the services answer, mostly from the records.

use std::num::NonZeroU8;
use std::time::Duration;

use super::number;
use crate::commands::{RecordsCommand, Reply, split};
use crate::game::{Game, RecordsQuery, Request, Requester, Whom};

impl Game {
    /// Without a number, a command is about the player's own track.
    pub(super) fn query_records(
        &mut self,
        now: Duration,
        requester: Requester,
        command: RecordsCommand,
        arguments: &str,
    ) -> Reply {
        let own_track = self.room.player(requester.id).map_or(0, |player| player.state().timer.track);
        let track = |text: &str| if text.is_empty() { Ok(own_track) } else { number(text) };
        let is_name = !arguments.bytes().all(|byte| byte.is_ascii_digit()) || arguments.len() > 3;
        let query = match command {
            RecordsCommand::OwnBest if is_name => {
                RecordsQuery::BestOf { whom: self.whom(arguments), track: own_track }
            }
            RecordsCommand::Record if is_name => RecordsQuery::RecordOn { map: arguments.into() },
            RecordsCommand::StageTop => {
                let stage = (!arguments.is_empty()).then(|| number::<NonZeroU8>(arguments)).transpose()?;
                RecordsQuery::Stages { track: own_track, stage: stage.map(u8::from) }
            }
            RecordsCommand::Profile if arguments.is_empty() => {
                let Requester { key, name, bot, .. } = requester.clone();
                RecordsQuery::Profile(Whom { text: name.clone(), present: Some((key, name, bot)) })
            }
            RecordsCommand::Profile => RecordsQuery::Profile(self.whom(arguments)),
            RecordsCommand::Link => RecordsQuery::Link { code: arguments.into() },
            RecordsCommand::Steam => RecordsQuery::Steam,
            RecordsCommand::Rooms => RecordsQuery::Rooms { name: arguments.to_lowercase() },
            RecordsCommand::OpenRoom => RecordsQuery::OpenRoom { map: arguments.into() },
            RecordsCommand::MapsLeft => RecordsQuery::MapsLeft { cycle: self.settings.server.cycle.clone() },
            RecordsCommand::OwnBest => RecordsQuery::OwnBest { track: track(arguments)? },
            RecordsCommand::Record => RecordsQuery::Record { track: track(arguments)? },
            RecordsCommand::MapTop => RecordsQuery::Board { track: track(arguments)?, pro: false },
            RecordsCommand::ProTop => RecordsQuery::Board { track: track(arguments)?, pro: true },
            RecordsCommand::Splits => RecordsQuery::Splits { track: track(arguments)? },
            RecordsCommand::Rank if arguments.is_empty() => RecordsQuery::OwnRank,
            RecordsCommand::Rank => {
                let other = &self.members[&self.find_player(arguments)?];
                RecordsQuery::RankOf { key: other.key, name: other.name.clone(), bot: other.bot }
            }
            RecordsCommand::Top => RecordsQuery::TopPlayers,
            RecordsCommand::Recent => RecordsQuery::RecentRecords,
            RecordsCommand::Replay => match split(arguments) {
                ("pb", rest) => RecordsQuery::WatchOwnBest { track: track(rest)? },
                _ if arguments.starts_with('#') => RecordsQuery::WatchRun { id: number(arguments)? },
                _ => RecordsQuery::WatchRecord { track: track(arguments)? },
            },
        };
        self.spend_slow_command(now, requester.id)?;
        self.requests.push_back(Request::Records(requester, query));
        Ok(String::new())
    }

    fn whom(&self, text: &str) -> Whom {
        let present = self.find_player(text).ok().map(|id| &self.members[&id]);
        Whom { text: text.into(), present: present.map(|it| (it.key, it.name.clone(), it.bot)) }
    }
}
