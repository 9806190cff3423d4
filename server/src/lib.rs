//! surfd's room, and the QUIC and HTTP shell around it.
