//! The rules by the names that hosts know, with their ranges.

use super::{ConsistencyFixes, GokzMode, Rules};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    #[error("unknown setting {0:?}")]
    Unknown(String),
    #[error("{name} is {value}, but must be from {min} to {max}")]
    OutOfRange { name: &'static str, value: f64, min: f64, max: f64 },
    #[error("{lower} must not be above {upper}")]
    OutOfOrder { lower: &'static str, upper: &'static str },
    #[error("a style's name takes 1 to 32 small letters, digits, - and _")]
    StyleName,
}

/// One setting. A switch is 0 or 1.
#[derive(Clone, Copy, Debug)]
pub struct Cvar {
    pub name: &'static str,
    pub min: f64,
    pub max: f64,
    pub help: &'static str,
    read: fn(&Rules) -> f64,
    write: fn(&mut Rules, f64),
}

impl Cvar {
    #[doc(hidden)]
    pub fn value(&self, rules: &Rules) -> f64 {
        (self.read)(rules)
    }

    #[doc(hidden)]
    pub fn check(&self, value: f64) -> Result<(), RulesError> {
        // Bounds are compared as they are stored, so that a value at a bound stays valid once set.
        if (self.min as f32..=self.max as f32).contains(&(value as f32)) {
            return Ok(());
        }
        Err(RulesError::OutOfRange { name: self.name, value, min: self.min, max: self.max })
    }
}

macro_rules! number {
    ($name:literal, $($field:ident).+, $min:literal..=$max:literal, $help:literal) => {
        Cvar {
            name: $name,
            min: $min as f64,
            max: $max as f64,
            help: $help,
            read: |rules| f64::from(rules.$($field).+),
            write: |rules, value| rules.$($field).+ = value as _,
        }
    };
}

macro_rules! switch {
    ($name:literal, $($field:ident).+, $help:literal) => {
        Cvar {
            name: $name,
            min: 0.0,
            max: 1.0,
            help: $help,
            read: |rules| f64::from(rules.$($field).+),
            write: |rules, value| rules.$($field).+ = value != 0.0,
        }
    };
}

#[rustfmt::skip]
const CVARS: &[Cvar] = &[
    Cvar {
        name: "tick_ms", min: 1.0, max: 50.0, help: "Length of a tick",
        read: |rules| f64::from(rules.tick_ns) / 1e6,
        write: |rules, value| rules.tick_ns = libm::round(value * 1e6) as u32,
    },
    number!("sv_gravity", gravity, -10_000..=10_000, "Downward acceleration"),
    number!("sv_accelerate", accelerate, 0..=100_000, "Acceleration on the ground and in water"),
    number!("sv_airaccelerate", air_accelerate, 0..=1_000_000, "Acceleration in the air"),
    number!("sv_air_max_wishspeed", air_wish_speed, 0..=10_000, "Speed along the wish direction at which air acceleration ends"),
    number!("sv_friction", friction, 0..=1000, "Friction on the ground and in water"),
    number!("sv_stopspeed", stop_speed, 0..=10_000, "Slower players get the friction of this speed"),
    number!("edgefriction", edge_friction, 0..=1000, "Multiplies friction when a drop lies ahead"),
    number!("sv_stepsize", step_size, 0..=128, "Tallest step that a walking player climbs"),
    number!("sv_maxvelocity", max_velocity, 1..=100_000, "Speed limit on each axis"),
    number!("sv_maxspeed", max_speed, 0..=10_000, "Limit on the speed that input asks for"),
    number!("player_maxspeed", player_max_speed, 0..=10_000, "The held weapon's limit; the lower of the two applies"),
    number!("sv_bounce", bounce, 0..=2, "Rebound from walls while surface friction is below 1"),
    number!("sv_jump_impulse", jump_impulse, 0..=10_000, "Upward speed of a jump"),
    switch!("sv_autobunnyhopping", auto_hop, "A held jump key hops"),
    switch!("sv_enablebunnyhopping", uncapped_hops, "Lifts the cap on take-off speed"),
    switch!("sv_stamina", stamina, "A jump lowers the next one, and slows the player on landing"),
    switch!("sv_clamp_ground_speed", clamp_ground_speed, "Walking never exceeds the speed limit"),
    number!("kz_prestrafe_bonus", prestrafe_bonus, 0..=1000, "How far turning on the ground raises the speed limit"),
    number!("kz_perfect_hop_time", perfect_hop_seconds, 0..=0.25, "Seconds after landing in which a jump is a perfect hop; 0 for none"),
    switch!("sv_csgo_movement", csgo_movement, "Ducking, stamina and ground acceleration are CS:GO's"),
    number!("sv_timebetweenducks", seconds_between_ducks, 0..=2, "Seconds from one duck to the next (CS:GO)"),
    Cvar {
        name: "gokz_mode", min: 0.0, max: 2.0, help: "Prestrafe and perfect hops (CS:GO): 0 none, 1 SimpleKZ's, 2 KZTimer's",
        read: |rules| f64::from(rules.gokz as u8),
        write: |rules, value| rules.gokz = [GokzMode::Vanilla, GokzMode::SimpleKz, GokzMode::KzTimer][libm::round(value) as usize],
    },
    number!("sv_standing_height", standing_height, 8..=256, "Height of the standing box"),
    number!("sv_ducked_height", ducked_height, 8..=256, "Height of the ducked box"),
    number!("sv_standing_eyes", standing_eyes, 1..=256, "Eye height when standing"),
    number!("sv_ducked_eyes", ducked_eyes, 1..=256, "Eye height when ducked"),
    number!("sv_duck_time", duck_seconds, 0..=1, "Seconds to duck on the ground"),
    number!("sv_stand_time", stand_seconds, 0..=1, "Seconds to stand up on the ground (Source)"),
    number!("sv_ducked_speed_scale", ducked_speed_scale, 0..=1, "Scales input while ducking"),
    number!("sv_ladder_scale_speed", ladder_speed_scale, 0..=10, "Scales climbing speed"),
    number!("sv_ladder_dampen", ladder_dampen, 0..=1, "Scales sideways speed while heading into a ladder"),
    number!("sv_ladder_angle", ladder_angle, -1..=1, "Cosine to the ladder's normal below which that applies"),
    switch!("sv_ladder_ducked_start", ladder_ducked_start, "A ducked player can leave the floor by ladder (Source)"),
    Cvar {
        name: "consistency_fixes", min: 0.0, max: 1.0, help: "Sets all six `rngfix_` switches",
        read: |rules| f64::from(rules.consistency == ConsistencyFixes::all(true)),
        write: |rules, value| rules.consistency = ConsistencyFixes::all(value != 0.0),
    },
    switch!("rngfix_downhill", consistency.downhill, "Landing downhill always turns fall into speed"),
    switch!("rngfix_uphill", consistency.uphill, "Landing uphill never costs speed"),
    switch!("rngfix_edge", consistency.edge, "Touching a ledge always lands on it"),
    switch!("rngfix_triggerjump", consistency.trigger_jump, "Landing fires the triggers between the feet and the floor"),
    switch!("rngfix_telehop", consistency.telehop, "What lies behind a teleport costs no speed"),
    switch!("rngfix_stairs", consistency.stairs, "A hopping player goes up stairs"),
    switch!("ledge_up", ledge.enabled, "A new press of jump in the air climbs the ledge ahead"),
    number!("ledge_reach", ledge.reach, 1..=64, "How far ahead of the box a ledge can be"),
    number!("ledge_max_angle", ledge.max_angle, 1..=89, "Degrees by which the view can be off square to the ledge"),
    number!("ledge_min_height", ledge.min_height, 1..=256, "Lowest ledge, above the feet"),
    number!("ledge_max_height", ledge.max_height, 1..=256, "Highest ledge, above the feet"),
    number!("ledge_rays", ledge.rays, 2..=32, "Rays in a row"),
    number!("ledge_width", ledge.width, 4..=64, "Between the two anchors of a row"),
    number!("ledge_depth", ledge.depth, 1..=64, "How far behind the face the first row lies"),
    number!("ledge_max_deviation", ledge.max_deviation, 0.01..=32, "Largest standard deviation of a row's heights about their slope"),
    number!("ledge_max_gap", ledge.max_gap, 0..=64, "Widest gap in a row that is bridged"),
    number!("ledge_min_width", ledge.min_width, 0..=64, "Narrowest stretch of a row that is a ledge"),
    number!("ledge_up_time", ledge.seconds, 0.05..=2, "Seconds that a climb takes"),
    number!("ledge_up_dip", ledge.dip, 0..=32, "How far the feet sink before the pull"),
    number!("ledge_up_dip_share", ledge.dip_share, 0.05..=0.9, "The share of the rise's time that the dip takes"),
    number!("ledge_up_rise_share", ledge.rise_share, 0.1..=0.9, "The share of a climb's time that the rise takes"),
    number!("timer_start_speed", timer.start_speed, 0..=100_000, "Highest level speed out of the start; 0 for any"),
    number!("timer_start_fall", timer.start_fall, 0..=100_000, "Fastest fall through the start without landing in it; 0 for any"),
    switch!("timer_rank_teleports", timer.ranks_teleports, "A run with checkpoint teleports counts"),
    switch!("timer_require_checkpoints", timer.requires_checkpoints, "A run counts only if it touches every checkpoint zone"),
];

impl Rules {
    #[doc(hidden)]
    pub const CVARS: &[Cvar] = CVARS;

    /// Changes one setting, named in any letter case.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), RulesError> {
        let cvar = CVARS.iter().find(|cvar| cvar.name.eq_ignore_ascii_case(name));
        let cvar = cvar.ok_or_else(|| RulesError::Unknown(name.to_owned()))?;
        cvar.check(value)?;
        (cvar.write)(self, value);
        Ok(())
    }

    /// Checks rules that came from outside, or after the last of several changes.
    pub fn validate(&self) -> Result<(), RulesError> {
        CVARS.iter().try_for_each(|cvar| cvar.check(cvar.value(self)))?;
        if self.style.name == crate::StyleName::INVALID {
            return Err(RulesError::StyleName);
        }
        if self.ducked_height > self.standing_height {
            return Err(RulesError::OutOfOrder { lower: "sv_ducked_height", upper: "sv_standing_height" });
        }
        if self.ledge.min_height > self.ledge.max_height {
            return Err(RulesError::OutOfOrder { lower: "ledge_min_height", upper: "ledge_max_height" });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mode_is_valid() {
        for mode in Rules::MODES {
            assert_eq!(Rules::preset(mode).unwrap().validate(), Ok(()), "{mode}");
        }
    }

    #[test]
    fn a_bad_value_names_the_setting_and_changes_nothing() {
        let mut rules = Rules::preset("surf").unwrap();
        for value in [f64::NAN, f64::INFINITY, 0.0, 51.0] {
            assert!(rules.set("Tick_MS", value).unwrap_err().to_string().starts_with("tick_ms is"));
        }
        assert_eq!(rules.set("sv_cheats", 1.0), Err(RulesError::Unknown("sv_cheats".into())));
        assert_eq!(Some(rules), Rules::preset("surf"));
    }

    #[test]
    fn every_setting_reads_back_at_both_ends_of_its_range() {
        for cvar in CVARS {
            for value in [cvar.min, cvar.max] {
                let mut rules = Rules::preset("surf").unwrap();
                rules.set(cvar.name, value).unwrap();
                assert_eq!(cvar.value(&rules) as f32, value as f32, "{}", cvar.name);
            }
        }
    }
}
