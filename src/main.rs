//! The `surfd` program.

/// QUIC allocates for every packet, and this keeps those allocations quick and close together.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    surfd::main()
}
