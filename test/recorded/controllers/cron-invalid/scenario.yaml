# Sunday is 0, and never 7.
until: 8s
