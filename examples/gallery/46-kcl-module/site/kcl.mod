[package]
name = "site"
version = "0.1.0"
