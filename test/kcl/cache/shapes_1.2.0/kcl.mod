[package]
name = "shapes"
version = "1.2.0"
