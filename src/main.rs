//! The `surfd` program.

/// QUIC allocates for every packet, and this keeps those allocations quick and close together.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(windows)]
#[allow(unsafe_code, reason = "the call takes and gives only a number, and std has no way to make it")]
#[link(name = "winmm")]
unsafe extern "system" {
    safe fn timeBeginPeriod(milliseconds: u32) -> u32;
}

fn main() -> std::process::ExitCode {
    // By default Windows wakes a sleeper only every 15.6 ms, which is two whole ticks at 128 a second.
    #[cfg(windows)]
    timeBeginPeriod(1);
    surfd::main()
}
