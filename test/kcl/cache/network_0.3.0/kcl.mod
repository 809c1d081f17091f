[package]
name = "network"
version = "0.3.0"

[dependencies]
shapes = "1.2.0"
