locals {
  host  = req.resource.db.status.host
  phase = try(req.resource.db.status.phase, "")
  up    = phase == "Up"
}

resource db {
  body = {
    apiVersion = "sql.example.org/v1"
    kind       = "Database"
  }
  ready {
    value = up ? "READY_TRUE" : "READY_FALSE"
  }
}

# Must not start before the database is up.
resource app {
  condition = up
  body = {
    apiVersion = "web.example.org/v1"
    kind       = "Server"
  }
  ready { value = "READY_TRUE" }
}

# Deferred until there is a host.
resource page {
  body = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    data       = { host = host }
  }
  ready { value = "READY_TRUE" }
}
