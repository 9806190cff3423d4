//! Writes a run as each other timer would, for the fuzzers' seeds and for the product's tests.

use glam::Vec3;
use surfd_movement::{Buttons, Command, Mover, Rules, State, World, angle_to_degrees};

pub struct Run {
    pub map: &'static str,
    pub tick_seconds: f32,
    /// Each command, with the view as the world has it, and the player after it.
    pub ticks: Vec<(Command, State)>,
}

/// Little-endian, as every timer writes.
#[derive(Default)]
struct File(Vec<u8>);

impl File {
    fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend(bytes.as_ref());
        self
    }

    fn zeros(&mut self, count: usize) -> &mut Self {
        self.bytes(vec![0; count])
    }

    fn int(&mut self, value: usize) -> &mut Self {
        self.bytes((value as u32).to_le_bytes())
    }

    fn floats(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        values.into_iter().fold(self, |file, value| file.bytes(value.to_le_bytes()))
    }

    fn vector(&mut self, vector: Vec3) -> &mut Self {
        self.floats(vector.to_array())
    }

    fn short_text(&mut self, text: &str) -> &mut Self {
        self.bytes([text.len() as u8]).bytes(text)
    }
}

fn view(command: &Command) -> [f32; 2] {
    [angle_to_degrees(command.pitch.cast_unsigned()) as f32, command.yaw_degrees() as f32]
}

/// `bits` are those of forward, back, left, right, jump, duck and use.
fn keys_as(command: &Command, bits: [u8; 7]) -> usize {
    Buttons::all().iter().zip(bits).map(|(key, bit)| usize::from(command.buttons.contains(key)) << bit).sum()
}

fn keys(command: &Command) -> usize {
    keys_as(command, [3, 4, 9, 10, 1, 2, 5])
}

fn flags(state: &State) -> usize {
    usize::from(state.on_ground) | usize::from(state.ducked) << 1
}

fn move_type(state: &State) -> usize {
    if state.on_ladder { 9 } else { 2 }
}

impl Run {
    /// From the spawn, until `next` gives no command.
    pub fn play(
        map: &'static str,
        world: &World,
        rules: &Rules,
        mut next: impl FnMut(usize, &State) -> Option<Command>,
    ) -> Self {
        let (mut mover, mut state, mut ticks) = (Mover::new(), State::spawn(world, rules, 0), Vec::new());
        while let Some(command) = next(ticks.len(), &state) {
            let yaw = command.yaw.wrapping_add(state.yaw_offset);
            mover.step(world, rules, &mut state, &command);
            ticks.push((Command { yaw, ..command }, state));
        }
        Self { map, tick_seconds: rules.tick_seconds(), ticks }
    }

    /// Position, view and keys. A plugin that records before the move has the next tick's keys.
    fn put_frame<'a>(&self, file: &'a mut File, tick: usize, is_before_the_move: bool) -> &'a mut File {
        let (command, state) = &self.ticks[tick];
        let next = self.ticks.get(tick + 1).filter(|_| is_before_the_move).map_or(command, |next| &next.0);
        file.vector(state.position).floats(view(command)).int(keys(next))
    }

    pub fn bhoptimer_text(&self) -> Vec<u8> {
        let line = |(command, state): &(Command, State)| {
            let (Vec3 { x, y, z }, [pitch, yaw]) = (state.position, view(command));
            format!("{x}|{y}|{z}|{pitch}|{yaw}|{}\r\n", keys(command))
        };
        self.ticks.iter().map(line).collect::<String>().into()
    }

    /// Version 0 stands for the format called V2.
    pub fn bhoptimer(&self, version: u8) -> Vec<u8> {
        let (mut file, count, before, after) = (File::default(), self.ticks.len(), 7, 5);
        if version == 0 {
            file.bytes(format!("{count}:{{SHAVITREPLAYFORMAT}}{{V2}}\n"));
        } else {
            file.bytes(format!("{version}:{{SHAVITREPLAYFORMAT}}{{FINAL}}\n"));
            if version >= 3 {
                file.bytes(self.map).zeros(3).int(before);
            }
            file.int(if version >= 7 { count - before - after } else { count }).floats([1.5]);
            file.bytes(if version >= 4 { "\0\0\0\0" } else { "[U:1:0]\0" });
            if version >= 5 {
                file.int(after).floats([self.tick_seconds.recip()]);
            }
            for (since, length) in [(8, 8), (10, 1), (12, 4)] {
                file.zeros(if version >= since { length } else { 0 });
            }
            if version >= 11 {
                file.bytes([3]).zeros(24);
            }
        }
        for (tick, (command, state)) in self.ticks.iter().enumerate() {
            self.put_frame(&mut file, tick, version < 5);
            if version >= 2 {
                file.int(flags(state)).int(move_type(state));
            }
            if version >= 6 {
                file.zeros(4).bytes(command.forward.to_le_bytes()).bytes(command.side.to_le_bytes());
            }
            file.zeros(if version >= 10 { 4 } else { 0 });
        }
        file.0
    }

    fn rec_header(&self, version: u8, count: usize) -> File {
        let mut file = File::default();
        file.int(0xBAAD_F00D).bytes([version]).short_text("00:01:50").short_text("someone").zeros(4);
        file.vector(self.ticks[0].1.position).zeros(8).int(count);
        file
    }

    /// ckSurf notes a position every 101 entries and writes it with the next. SurfTimer notes one every 501.
    pub fn rec(&self, interval: usize, delay: usize) -> Vec<u8> {
        let mut file = self.rec_header(1, self.ticks.len() - 1);
        for (entry, [(_, before), (command, _)]) in self.ticks.array_windows().enumerate() {
            let noted = entry.checked_sub(delay).filter(|&noted| noted > 0 && noted % interval == 0);
            file.int(keys(command)).zeros(4).vector(before.velocity);
            file.floats([command.forward.into(), command.side.into(), 0.0]).floats(view(command));
            file.zeros(12).int(noted.is_some().into()).zeros(4);
            if let Some(noted) = noted {
                file.vector(self.ticks[noted].1.position);
            }
        }
        file.0
    }

    pub fn surftimer(&self) -> Vec<u8> {
        let mut file = self.rec_header(2, self.ticks.len());
        for (tick, (_, state)) in self.ticks.iter().enumerate() {
            self.put_frame(&mut file, tick, true).int(flags(state)).int(move_type(state));
        }
        file.zeros(3 * 32);
        file.0
    }

    pub fn gokz_first(&self, is_before_the_move: bool) -> Vec<u8> {
        let mut file = File::default();
        file.bytes("zkog\x01").short_text("1.0.0").short_text(self.map).int(0).int(2).zeros(16);
        file.short_text("STEAM_1:0:0").short_text("").short_text("someone").int(self.ticks.len());
        for (tick, (_, state)) in self.ticks.iter().enumerate() {
            self.put_frame(&mut file, tick, is_before_the_move).int(flags(state));
        }
        file.0
    }

    pub fn gokz_second(&self, has_bug: bool) -> Vec<u8> {
        let fields = |(command, state): &(Command, State)| {
            let (mut file, keys) = (File::default(), keys_as(command, [8, 9, 12, 13, 6, 7, 16]));
            file.zeros(8)
                .floats([command.forward.into(), command.side.into()])
                .zeros(12)
                .vector(state.position);
            file.floats(view(command)).zeros(4).vector(state.velocity);
            file.int(move_type(state) | keys | flags(state) << 18).floats([128.0, 1.0]).zeros(4);
            file.0.as_chunks::<4>().0.to_vec()
        };
        let (frames, lead_in) =
            (Vec::from_iter(self.ticks.iter().map(fields)), (2.0 / self.tick_seconds).round());
        let mut file = File::default();
        file.bytes("zkog\x02\x00").short_text("3.0.1").short_text(self.map).zeros(12).short_text("someone");
        let count = frames.len().saturating_sub(if has_bug { lead_in as usize } else { 0 });
        file.zeros(4).bytes([1]).zeros(9).floats([self.tick_seconds.recip()]).int(count).zeros(17);
        for (tick, frame) in frames.iter().enumerate() {
            let base = if has_bug && tick >= lead_in as usize {
                Some(lead_in as usize - 2)
            } else {
                tick.checked_sub(1)
            };
            let changed =
                (1..20).filter(|&field| base.is_none_or(|base| frames[base][field] != frame[field]));
            file.int(changed.clone().map(|field| 1 << field).sum::<usize>() | 1);
            changed.for_each(|field| file.0.extend(frame[field]));
        }
        file.0
    }

    /// `layout` is 0 for texts with a length, 1 for texts that end in a zero, and 2 for the header of 0.8.
    pub fn momentum(&self, layout: u8) -> Vec<u8> {
        let text = |text: &str| match layout {
            0 => [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat(),
            _ => [text.as_bytes(), &[0]].concat(),
        };
        let mut file = File::default();
        file.bytes("MOMR\x01").bytes([self.map, "hash", "someone", "0"].map(text).concat());
        file.floats([self.tick_seconds])
            .floats((layout < 2).then_some(1.5))
            .zeros(4)
            .bytes(text("1544253465"));
        file.zeros(if layout < 2 { 8 } else { 10 }).bytes([1, 1]).zeros(2 * 56).int(self.ticks.len());
        for (command, state) in &self.ticks {
            file.floats(view(command)).zeros(4).vector(state.position);
            file.floats([if state.ducked { 47.0 } else { 64.0 }]).int(keys(command));
        }
        file.0
    }
}
