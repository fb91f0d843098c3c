//! The exported functions. The header lists them in this order, each file under its own doc comment.

mod library;

mod world;

mod hooks;

mod definitions;

mod actors;

mod attributes;

mod tags;

mod effects;

mod abilities;

mod ai;

mod events;

mod saves;

mod snapshots;

mod peers;

mod replica;

mod predictions;
