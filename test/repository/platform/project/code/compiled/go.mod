module example.org/compiled
