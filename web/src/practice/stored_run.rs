//! A stored run's path, at any moment. A moment is a frame's number, with a fraction.

use glam::Vec3;
use surfd_movement::{Rules, Stance, angle_to_degrees};
use surfd_protocol::replay::{Frame, Path};

use crate::controls::degrees_down;
use crate::frame::stance;
use crate::readout::{Avatar, AvatarKind, LINE_POINTS, Readout};

const LINE_SECONDS: f64 = 3.0;
/// In units above the feet, so that the line clears the ramp.
const LINE_HEIGHT: f32 = 12.0;

pub struct StoredRun {
    /// Never empty.
    pub frames: Vec<Frame>,
    pub tick: f64,
    pub seconds: f64,
}

impl StoredRun {
    /// `seconds` is the run's time.
    pub fn read(bytes: &[u8], seconds: f64) -> Result<Self, String> {
        let Path { tick_ns, frames } = Path::from_bytes(bytes).map_err(|error| error.to_string())?;
        frames.first().ok_or("its path is empty")?;
        Ok(Self { frames, tick: f64::from(tick_ns) / 1e9, seconds: seconds.max(0.0) })
    }

    pub fn last(&self) -> usize {
        self.frames.len() - 1
    }

    /// The ticks on the timer at the first frame. A path does not hold it, but the run's time bounds it.
    fn head_start(&self) -> f64 {
        f64::midpoint(1.0, self.seconds / self.tick - self.last() as f64).clamp(0.0, 1.0)
    }

    pub fn seconds_at(&self, moment: f64) -> f64 {
        ((moment + self.head_start()) * self.tick).min(self.seconds)
    }

    pub fn moment_at(&self, seconds: f64) -> f64 {
        (seconds / self.tick - self.head_start()).clamp(0.0, self.last() as f64)
    }

    /// A frame and the next, or itself again where a teleport or the end follows.
    pub fn span(&self, index: usize) -> [Frame; 2] {
        let from = self.frames[index.min(self.last())];
        [
            from,
            self.frames.get(index + 1).copied().filter(|to| to.teleports == from.teleports).unwrap_or(from),
        ]
    }

    /// The feet, raised by `height` of the stance.
    pub fn place(&self, moment: f64, height: impl Fn(Stance) -> f32) -> Vec3 {
        let [from, to] =
            self.span(moment as usize).map(|it| it.position + Vec3::Z * height(stance(it.ducked)));
        from.lerp(to, moment.fract() as f32)
    }

    /// Yaw and pitch, in degrees.
    pub fn view(&self, moment: f64) -> [f64; 2] {
        let [from, to] = self.span(moment as usize);
        let turn = degrees_down(to.yaw.wrapping_sub(from.yaw).cast_signed());
        let nod = degrees_down(to.pitch) - degrees_down(from.pitch);
        [angle_to_degrees(from.yaw) + turn * moment.fract(), degrees_down(from.pitch) + nod * moment.fract()]
    }

    /// Over a few ticks, since a path's places are rounded.
    pub fn velocity(&self, index: usize) -> Vec3 {
        let spans = (index.saturating_sub(2)..(index + 2).min(self.last())).map(|at| self.span(at));
        let moves = spans.filter(|[from, to]| from != to).map(|[from, to]| to.position - from.position);
        let (sum, count) = moves.fold((Vec3::ZERO, 0.0f32), |(sum, count), it| (sum + it, count + 1.0));
        sum / (count.max(1.0) * self.tick as f32)
    }

    pub fn draw_figure(&self, moment: f64, rules: &Rules, readout: &mut Readout) {
        let height = rules.height(stance(self.frames[moment as usize].ducked));
        let (feet, yaw) = (self.place(moment, |_| 0.0), self.view(moment)[0] as f32);
        readout.add_avatar(Avatar { feet, yaw, height, kind: AvatarKind::Ghost, ..Avatar::default() });
    }

    /// From `moment` on, as far as the next teleport.
    pub fn draw_line(&self, moment: f64, eyes: Vec3, readout: &mut Readout) {
        let stride = (LINE_SECONDS / self.tick / LINE_POINTS as f64).ceil().clamp(1.0, 64.0) as usize;
        // Always through the same frames, or it would shimmer.
        let (first, teleports) =
            ((moment as usize).next_multiple_of(stride), self.frames[moment as usize].teleports);
        let ahead = self.frames.iter().skip(first).step_by(stride).take_while(|it| it.teleports == teleports);
        readout.set_line(ahead.map(|it| it.position + Vec3::Z * LINE_HEIGHT), eyes);
    }
}
