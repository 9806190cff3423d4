//! What a player is told when a run does not count, or an action does nothing.

use serde::{Deserialize, Serialize};

/// Why a run does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[doc(alias("invalid", "unranked"))]
pub enum Void {
    #[error("You used noclip. Restart, or stand in the start, for a run that counts.")]
    Noclip,
    #[error("You are practising. Restart, or stand in the start, for a run that counts.")]
    Practice,
    #[error("You were moved. Restart, or stand in the start, for a run that counts.")]
    Moved,
    #[error("You teleported to a checkpoint. Restart, or stand in the start, for a run that counts.")]
    Teleported,
    #[error("You flew through the start faster than its speed limit.")]
    TooFast,
    #[error("You dropped through the start without landing in it.")]
    Dropped,
    #[error("You missed a stage.")]
    MissedStage,
    #[error("You missed a checkpoint zone.")]
    MissedCheckpoint,
    #[error("The end is right beside the start, so that was no run.")]
    TooShort,
    #[error("You lost your connection where you could not have paused.")]
    Interrupted,
    #[error("You faced the way that you were going, which your style does not allow.")]
    Style,
}

/// Why an action did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    #[error("Your safeguard is on. Switch it off to give up this run.")]
    Safeguard,
    #[error("This map has no such track, stage or end, or no floor there.")]
    NoSuchPlace,
    #[error("Your timer is not running.")]
    NotRunning,
    #[error("Resume your run first.")]
    Paused,
    #[error("You must be on the ground or on a ladder.")]
    InAir,
    #[error("You cannot do that on a bhop block, or while the map is about to act on you.")]
    Unsteady,
    #[error("You cannot pause just after landing or resuming.")]
    TooSoon,
    #[error("You have no checkpoint.")]
    NoCheckpoint,
    #[error("That checkpoint is from another run.")]
    OtherRun,
    #[error("There is no teleport to undo, or it began in the air.")]
    NoUndo,
    #[error("You can go back to a stage's start only a few seconds after you have been there.")]
    StageTooNew,
    #[error("You must stand in a start zone, or at a start button.")]
    NotAtStart,
    #[error("You are inside a wall.")]
    InSolid,
    #[error("You have no saved location.")]
    NoLocation,
}
