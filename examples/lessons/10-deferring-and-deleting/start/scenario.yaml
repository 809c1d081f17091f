timeline:
  # The database has an address.
  - at: 10s
    provider:
      resource: db
      status: {phase: Starting, host: db.example.org}
  # It accepts connections.
  - at: 20s
    provider:
      resource: db
      status: {phase: Up}
  # Routine maintenance.
  - at: 40s
    provider:
      resource: db
      status: {phase: Upgrading}
