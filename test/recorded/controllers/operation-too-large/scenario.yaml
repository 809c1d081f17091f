# A response past gRPC's 4 MiB is a failed call.
until: 8s
