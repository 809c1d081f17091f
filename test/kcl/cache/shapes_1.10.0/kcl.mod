[package]
name = "shapes"
version = "1.10.0"
