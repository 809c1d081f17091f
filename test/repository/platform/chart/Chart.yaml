apiVersion: v2
name: topics
version: 0.1.0
