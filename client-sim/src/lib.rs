//! surfd's predicting client, and the bots that drive it.
