//! Every byte that surfd puts on the wire.
