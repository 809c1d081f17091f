# An Operation gives its resources no namespace.
until: 8s
