timeline:
  # The provider has made the database.
  - at: 20s
    provider:
      resource: db
      status: {host: db-7.example.org}
