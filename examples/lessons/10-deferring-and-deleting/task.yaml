open: main.hcl
checks:
  - says: The app waits until the database is up
    reconciles:
      $some: {applied: {app: created}}
      $none: {applied: {app: created}, composed: {$not: {db: {status: {phase: Up}}}}}
  - says: Nothing is ever deleted
    reconciles:
      $every: {deleted: []}
  - says: The app is still there during the upgrade
    reconciles:
      $last: {error: null, composed: {app: {}, db: {status: {phase: Upgrading}}}}
  - says: The same holds for the phases in another order
    vary: {Starting: Upgrading, Upgrading: Starting}
    reconciles:
      $none: {applied: {app: created}, composed: {$not: {db: {status: {phase: Up}}}}}
      $every: {deleted: []}
      $last: {error: null, composed: {app: {}}}
