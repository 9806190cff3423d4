//! Carries out the commands that players type. Each gives the text of its answer, or of its refusal.

mod place;
mod practice;
mod records;

use std::collections::BTreeMap;
use std::time::Duration;

use surfd_movement::{Action, ZoneKind};
use surfd_protocol::control::ServerMessage;

use super::wording::{SAFEGUARD_IS_ON, TOO_MANY_COMMANDS};
use super::{Game, Request, Requester, track_name};
use crate::commands::{Caller, Handler, Invocation, PlayerCommand, Reply, Source, split};
use crate::room::{ClientId, Pick, Player};

const STILL_LOADING: &str = "Wait for the map to load.";

impl Game {
    pub(super) fn run_command(&mut self, now: Duration, id: ClientId, line: &str) {
        let Some(requester) = self.requester(id) else { return };
        let word = split(line).0.trim_start_matches(['!', '/', '.']).to_lowercase();
        if let Some(text) = self.settings.server.texts.get(word.trim_start_matches("sm_")).cloned() {
            let (Ok(text) | Err(text)) = self.spend_slow_command(now, id).map(|()| text);
            return self.send_notice(id, &text);
        }
        let resolved = self.caller(&requester).resolve(line);
        let (Ok(text) | Err(text)) = resolved.and_then(|invocation| match invocation.spec.handler {
            Handler::Player(command) => self.dispatch(now, requester, command, &invocation),
            Handler::Admin(_) => {
                self.requests.push_back(Request::Admin(requester, invocation));
                Ok(String::new())
            }
        });
        self.send_notice(id, &text);
    }

    fn caller<'a>(&'a self, requester: &'a Requester) -> Caller<'a> {
        let mode = Some((requester.mode.as_str(), self.settings.server.aliases.get(&requester.mode)));
        Caller { source: Source::Chat, permissions: requester.rights.permissions, mode }
    }

    fn dispatch(
        &mut self,
        now: Duration,
        requester: Requester,
        command: PlayerCommand,
        invocation: &Invocation,
    ) -> Reply {
        let (id, arguments) = (requester.id, invocation.arguments.as_str());
        match command {
            PlayerCommand::Action => self.act(&requester, invocation),
            PlayerCommand::Toggle => {
                self.room.send(id, &ServerMessage::Perform { command: invocation.spec.name.into() });
                Ok(String::new())
            }
            PlayerCommand::PrevCheckpoint => self.go_to_checkpoint(now, id, Pick::Previous),
            PlayerCommand::NextCheckpoint => self.go_to_checkpoint(now, id, Pick::Next),
            PlayerCommand::LoadLocation if arguments.is_empty() => self.load_location(now, id, Pick::Current),
            PlayerCommand::LoadLocation => self.load_location(now, id, Pick::Number(number(arguments)?)),
            PlayerCommand::PrevLocation => self.load_location(now, id, Pick::Previous),
            PlayerCommand::NextLocation => self.load_location(now, id, Pick::Next),
            PlayerCommand::GoTo => self.go_to_player(now, id, arguments),
            PlayerCommand::SetPosition => self.set_position(now, id, arguments),
            PlayerCommand::Measure => self.measure(id),
            PlayerCommand::Repeat => self.toggle_repeat(id),
            PlayerCommand::Mode => self.change_mode(now, &requester, arguments),
            PlayerCommand::Style => self.change_style(now, &requester, arguments),
            PlayerCommand::MapInfo => Ok(self.describe_map()),
            PlayerCommand::Records(command) => self.query_records(now, requester, command, arguments),
            PlayerCommand::Spectate => {
                self.spend_slow_command(now, id)?;
                self.spectate(id, arguments)
            }
            PlayerCommand::Unspectate => {
                Ok(if self.stop_watching(id) { "" } else { "You are not spectating." }.into())
            }
            PlayerCommand::Spectators => Ok(self.list_spectators(id)),
            PlayerCommand::RockTheVote => {
                self.with_rotation(now, |rotation, cycle| rotation.rock_the_vote(cycle, now, &requester))
            }
            PlayerCommand::Nominate => {
                self.with_rotation(now, |rotation, cycle| rotation.nominate(cycle, &requester, arguments))
            }
            PlayerCommand::Vote => {
                self.with_rotation(now, |rotation, _| rotation.vote(&requester, number(arguments)?))
            }
            PlayerCommand::TimeLeft => Ok(self.rotation.describe_time_left(&self.cycle(), now)),
            PlayerCommand::NextMap => Ok(self.rotation.describe_next_map(&self.cycle())),
            PlayerCommand::Key => {
                let steam = self.steam_id(requester.key).map(|id| format!("Your Steam id is {id}.\n"));
                Ok(format!("{}Your key is {}", steam.unwrap_or_default(), requester.key))
            }
            PlayerCommand::Motd if self.settings.server.motd.is_empty() => {
                Ok("There is no message of the day.".into())
            }
            PlayerCommand::Motd => {
                self.spend_slow_command(now, id).map(|()| self.settings.server.motd.clone())
            }
            PlayerCommand::Help => {
                let own = self.settings.server.texts.keys().filter(|_| arguments.is_empty());
                let own = String::from_iter(own.map(|word| format!(" !{word}")));
                let heading = if own.is_empty() { "" } else { "\nThis server also has:" };
                Ok(format!("{}{heading}{own}", self.caller(&requester).player_help(arguments)))
            }
        }
    }

    fn act(&mut self, requester: &Requester, Invocation { spec, arguments }: &Invocation) -> Reply {
        let action = Action::from_name(&format!("{} {arguments}", spec.name));
        let action = action.ok_or_else(|| self.caller(requester).explain(spec))?;
        if action != Action::Pause {
            self.stop_watching(requester.id);
        }
        self.have_client_perform(requester.id, action);
        Ok(String::new())
    }

    /// An action runs inside a command, so that it is predicted, and only the client makes commands.
    pub(super) fn have_client_perform(&mut self, id: ClientId, action: Action) {
        self.room.send(id, &ServerMessage::Perform { command: action.to_command() });
    }

    pub(super) fn loaded_player(&mut self, id: ClientId) -> Result<&mut Player, String> {
        self.room.player_mut(id).ok_or_else(|| STILL_LOADING.into())
    }

    pub(super) fn spend_slow_command(&mut self, now: Duration, id: ClientId) -> Result<(), String> {
        let is_allowed = self.members.get_mut(&id).is_some_and(|member| member.slow_commands.take(now));
        if is_allowed { Ok(()) } else { Err(TOO_MANY_COMMANDS.into()) }
    }

    pub(super) fn change_mode(&mut self, now: Duration, requester: &Requester, wanted: &str) -> Reply {
        let (id, wanted) = (requester.id, wanted.to_lowercase());
        // Where gokz's modes are not allowed, their words choose the nearest that is.
        let nearest = match wanted.as_str() {
            "kzt" | "skz" => "kz",
            "vnl" => "cs16",
            other => other,
        };
        let is_allowed = |mode: &str| self.settings.rules_of(mode).is_some();
        let wanted = if !is_allowed(&wanted) && is_allowed(nearest) { nearest.into() } else { wanted };
        let modes = self.settings.modes().collect::<Vec<_>>().join(", ");
        let choices = format!("You play {}. The modes on this map: {modes}.", requester.mode);
        if wanted.is_empty() || wanted == requester.mode {
            return Ok(choices);
        }
        if self.settings.rules_of(&wanted).is_none() {
            return Err(format!("There is no mode \"{wanted}\" here. {choices}"));
        }
        self.spend_slow_command(now, id)?;
        if self.loaded_player(id)?.state().is_guarded() {
            return Err(SAFEGUARD_IS_ON.into());
        }
        let reply = format!("You now play {wanted}, which has its own boards.");
        if let Some(member) = self.members.get_mut(&id) {
            member.wanted_mode = Some(wanted);
        }
        self.stop_watching(id);
        self.spawn(id);
        Ok(reply)
    }

    fn toggle_repeat(&mut self, id: ClientId) -> Reply {
        let member = self.members.get_mut(&id).ok_or_else(String::new)?;
        member.repeats ^= true;
        Ok(if member.repeats { "You will restart after each finish." } else { "Repeating is off." }.into())
    }

    fn describe_map(&self) -> String {
        let mut stages: BTreeMap<u8, u8> = BTreeMap::new();
        for (zone, _) in self.map().world.zones() {
            let last = stages.entry(zone.track).or_default();
            *last = if zone.kind == ZoneKind::Stage { zone.number.max(*last) } else { *last };
        }
        let courses: Vec<String> = (stages.iter())
            .map(|(&track, &last)| match last {
                0 => track_name(track),
                _ => format!("{} ({last} stages)", track_name(track)),
            })
            .collect();
        let courses = if courses.is_empty() { "no zones, so no timer".into() } else { courses.join(", ") };
        let tier = self.tier().map(|tier| format!(", tier {tier}")).unwrap_or_default();
        format!("{}{tier}: {courses}.", self.map_name())
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.trim_start_matches('#').parse().map_err(|_| format!("That takes a number, not \"{text}\"."))
}
