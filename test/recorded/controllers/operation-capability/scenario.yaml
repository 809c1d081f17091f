# A function whose package does not declare the operation capability is never called.
until: 12s
