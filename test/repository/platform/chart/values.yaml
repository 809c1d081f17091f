partitions: 3
